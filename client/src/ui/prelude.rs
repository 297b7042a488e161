//! What anything that draws a part of the interface needs: Bevy's prelude, the picture, the theme and the toolkit.

pub(crate) use bevy::{ecs::system::SystemParam, math::Affine2, prelude::*};

// `Command` is the menus' own, and hides Bevy's trait of that name.
pub(crate) use super::{
    Command, ROW_HEIGHT, Rows, Sheet, Tone, Tool, Ui, panel, split, tile, well,
};
pub(crate) use crate::{
    Frame,
    ease::{self, progress},
    input::Labels,
    layout::{Form, Layout},
    paint::{Align, Picture, Rgba, Shape, TextStyle, columns, rect},
    platform::{self, PageAction},
    settings::Settings,
    text::{self, tr},
    theme::{self, caps, digits, display, prose},
};
