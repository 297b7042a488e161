//! Many environments, stepped together on every core while Python's other threads run.

use std::{num::NonZero, path::PathBuf, process, thread};

use anyhow::anyhow;
use clash_players::FEATURES;
use clash_shared::{fight::Outcome, network::Action, rng::Rng};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{
    action, check_opponent,
    episode::{Episode, Row},
    options::{Opponent, Options},
    table, value_error,
};

const MAX_ENVIRONMENTS: usize = 16_384;
/// A thread is given at least this many to step, as fewer take less time than it does to wake it.
const LEAST_SHARE: usize = 32;

type Flags<'py> = Bound<'py, PyArray1<bool>>;
type Stepped<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<f32>>, Flags<'py>, Flags<'py>);

#[pyclass(module = "clash_circuit._native")]
pub struct Batch {
    options: Options,
    size: usize,
    episodes: Vec<Episode>,
    /// `None` if it is stepped on the caller's thread.
    pool: Option<ThreadPool>,
    /// The process that has the pool's threads. One that is forked from it has none.
    process: u32,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        size: i64,
        fighters: [Option<String>; 2],
        packs: Vec<PathBuf>,
        opponent: &str,
        delay: i64,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let size = usize::try_from(size).ok().filter(|size| (1..=MAX_ENVIRONMENTS).contains(size));
        let size =
            size.ok_or_else(|| value_error(anyhow!("num_envs is from 1 to {MAX_ENVIRONMENTS}")))?;
        let options =
            Options::new(fighters, &packs, Some(opponent), delay, false).map_err(value_error)?;
        let threads = threads.unwrap_or(thread::available_parallelism().map_or(1, NonZero::get));
        let threads = match &options.opponent {
            Opponent::Player(entrant) if entrant.plays_one_at_a_time() => 1,
            // A player's thinking takes many times as long as the rules.
            Opponent::Player(_) => threads.min(size * 8 / LEAST_SHARE),
            _ => threads.min(size / LEAST_SHARE),
        };
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let pool = pool.transpose().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { options, size, episodes: Vec::new(), pool, process: process::id() })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> Bound<'py, PyArray2<f32>> {
        let (mut rows, mut seeds) = (vec![[0.0; FEATURES]; self.size], Rng::new(seed));
        let begin =
            |row: &mut [Row]| Episode::begin(&self.options, Rng::new(seeds.next_u64()), row);
        self.episodes = py.detach(|| rows.chunks_mut(1).map(begin).collect());
        table(py, rows)
    }

    /// Gives the observations, the rewards, and which rounds have ended and were won. An environment whose round
    /// ended at the last step begins its next round, and its action is ignored.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Stepped<'py>> {
        let (options, size) = (&self.options, self.size);
        if self.episodes.is_empty() {
            return Err(PyRuntimeError::new_err("no rounds are under way: call reset()"));
        }
        let actions: Vec<_> =
            actions.as_array().iter().map(|&number| action(number)).collect::<PyResult<_>>()?;
        if actions.len() != size {
            return Err(value_error(anyhow!(
                "there are {size} environments, and {} actions",
                actions.len()
            )));
        }
        let (mut rows, mut outcomes) = (vec![[0.0; FEATURES]; size], Vec::new());
        let step = |((episode, row), &action): ((&mut Episode, &mut [Row]), &Action)| {
            if episode.result().is_some() {
                episode.begin_next(options, row);
                return (0.0, None);
            }
            let reward = episode.step(options, &[action], row);
            (reward, episode.result())
        };
        let episodes = &mut self.episodes;
        py.detach(|| match self.pool.as_ref().filter(|_| self.process == process::id()) {
            Some(pool) => pool.install(|| {
                let each = episodes.par_iter_mut().zip(rows.par_chunks_mut(1)).zip(&actions);
                each.map(step).collect_into_vec(&mut outcomes);
            }),
            None => {
                outcomes.extend(episodes.iter_mut().zip(rows.chunks_mut(1)).zip(&actions).map(step))
            }
        });
        check_opponent(options)?;
        let (rewards, results): (Vec<f32>, Vec<_>) = outcomes.into_iter().unzip();
        let ended = PyArray1::from_iter(py, results.iter().map(Option::is_some));
        let won = PyArray1::from_iter(py, results.iter().map(|&it| it == Some(Outcome::P1)));
        Ok((table(py, rows), rewards.into_pyarray(py), ended, won))
    }
}
