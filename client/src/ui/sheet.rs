//! A dialog of tabs, each a list of up to eight controls, which fits the smallest phone either way up.

use super::{focus::ControlId, prelude::*};

const CELLS: usize = 8;
const UPRIGHT_ROWS_OF_TABS: usize = 2;

pub struct Sheet {
    cells: std::vec::IntoIter<Rect>,
    footer: Rect,
    /// A line about what is shown, written beside BACK.
    pub remark: Option<String>,
}

impl Ui<'_> {
    pub fn sheet<T: Copy + PartialEq>(
        &mut self,
        title: &str,
        tab: &mut T,
        tabs: &[(T, ControlId)],
    ) -> Sheet {
        let size = self.picture.size;
        let (column_count, width, tabs_in_a_row) = if size.y > size.x {
            (1, 430.0, tabs.len().div_ceil(UPRIGHT_ROWS_OF_TABS))
        } else {
            (2, 800.0, tabs.len())
        };
        let row_count = tabs.len().div_ceil(tabs_in_a_row) + CELLS / column_count + 1;
        let (title_height, gap) = self.title_height_and_gap();
        let gap = if size.y < (row_count + 2) as f32 * (ROW_HEIGHT + gap) { 6.0 } else { gap };
        let inside = vec2(width, row_count as f32 * (ROW_HEIGHT + gap) - gap);
        let mut rows = if inside.y + title_height + gap + 36.0 <= size.y {
            Rows::new(self.titled_dialog(title, inside).rest(), gap)
        } else {
            Rows::new(self.dialog(inside), gap)
        };

        self.name_screen(title);

        self.tabs(&mut rows, tab, tabs, tabs_in_a_row);
        let footer = rows.bottom(ROW_HEIGHT);
        let cells = columns(rows.rest(), column_count, 2.0 * gap).flat_map(|column| {
            let mut rows = Rows::new(column, gap);
            (0..CELLS / column_count).map(move |_| rows.row())
        });
        Sheet { cells: cells.collect::<Vec<_>>().into_iter(), footer, remark: None }
    }

    /// Takes the top of `rows` for a button to each tab, and says whether one was pressed.
    pub fn tabs<T: Copy + PartialEq>(
        &mut self,
        rows: &mut Rows,
        tab: &mut T,
        tabs: &[(T, ControlId)],
        in_a_row: usize,
    ) -> bool {
        let mut is_pressed = false;
        for tabs in tabs.chunks(in_a_row) {
            for (area, &(value, label)) in columns(rows.row(), tabs.len(), rows.gap()).zip(tabs) {
                let tone = if value == *tab { Tone::Selected } else { Tone::Quiet };
                if self.button(label, label, area, tone) {
                    (*tab, is_pressed) = (value, true);
                    self.focus.move_to(label);
                }
            }
        }
        tabs.iter()
            .filter(|(value, _)| value == tab)
            .for_each(|(_, label)| self.focus.default_to(label));
        is_pressed
    }
}

impl Sheet {
    /// The place for the next control: down the first column, and then down the second.
    pub fn cell(&mut self) -> Rect {
        self.cells.next().expect("a tab has no more controls than a sheet has cells")
    }

    /// Ends it with BACK, and says whether that was pressed. `trouble` takes the remark's place.
    pub fn finish(self, ui: &mut Ui, trouble: Option<&str>) -> bool {
        let width = (self.footer.width() * 0.26).min(160.0);
        let back = rect(self.footer.min.x, self.footer.min.y, width, ROW_HEIGHT);
        let color = if trouble.is_some() { theme::AMBER } else { theme::MUTED };
        if let Some(words) = trouble.or(self.remark.as_deref()) {
            let room = Rect { min: vec2(back.max.x + 12.0, back.min.y), ..self.footer };
            ui.picture.caption(words, room, prose(14.0, color).aligned(Align::Left));
        }
        trouble.into_iter().for_each(|words| ui.announce(words));
        ui.back_button(tr!("back"), back)
    }
}
