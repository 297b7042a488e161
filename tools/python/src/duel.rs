//! A single environment.

use std::{mem::discriminant, path::PathBuf, sync::Arc, time::SystemTime};

use clash_players::FEATURES;
use clash_shared::rng::Rng;
use numpy::PyArray1;
use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};

use crate::{
    action, check_opponent,
    episode::{Episode, Row},
    options::Options,
    value_error,
};

type Observations<'py> = Vec<Bound<'py, PyArray1<f32>>>;

#[pyclass(module = "clash_circuit._native")]
#[derive(Clone)]
pub struct Duel {
    options: Arc<Options>,
    episode: Option<Episode>,
}

#[pymethods]
impl Duel {
    #[new]
    fn new(
        fighters: [Option<String>; 2],
        packs: Vec<PathBuf>,
        opponent: Option<&str>,
        delay: i64,
    ) -> PyResult<Self> {
        let options = Options::new(fighters, &packs, opponent, delay, true).map_err(value_error)?;
        Ok(Self { options: options.into(), episode: None })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: u64) -> Observations<'py> {
        let rows = &mut [[0.0; FEATURES]; 2][..self.options.agents()];
        self.episode = Some(Episode::begin(&self.options, Rng::new(seed), rows));
        arrays(py, rows)
    }

    /// Gives the observations, player 1's reward, and the result once there is one.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Vec<i64>,
    ) -> PyResult<(Observations<'py>, f32, Option<&'static str>)> {
        let episode = self.episode.as_mut().filter(|episode| episode.result().is_none());
        let episode = episode
            .ok_or_else(|| PyRuntimeError::new_err("no round is under way: call reset()"))?;
        let actions: Vec<_> = actions.into_iter().map(action).collect::<PyResult<_>>()?;
        let rows = &mut [[0.0; FEATURES]; 2][..self.options.agents()];
        let reward = episode.step(&self.options, &actions, rows);
        check_opponent(&self.options)?;
        let result = episode
            .result()
            .map(|result| result.winner().map_or("draw", |side| ["p1", "p2"][side]));
        Ok((arrays(py, rows), reward, result))
    }

    /// Takes the other's round, and keeps its own options for the rounds after it.
    fn restore(&mut self, other: &Self) -> PyResult<()> {
        if discriminant(&self.options.opponent) != discriminant(&other.options.opponent) {
            return Err(PyValueError::new_err(
                "that snapshot is of an environment with another kind of opponent",
            ));
        }
        self.episode.clone_from(&other.episode);
        Ok(())
    }

    fn is_under_way(&self) -> bool {
        self.episode.as_ref().is_some_and(|episode| episode.result().is_none())
    }

    fn replay(&self) -> PyResult<Vec<u8>> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let replay = self.episode.as_ref().and_then(|episode| episode.replay(now));
        Ok(replay
            .ok_or_else(|| PyRuntimeError::new_err("no round has begun: call reset()"))?
            .to_bytes())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: Bound<PyAny>) -> Self {
        self.clone()
    }
}

fn arrays<'py>(py: Python<'py>, rows: &[Row]) -> Observations<'py> {
    rows.iter().map(|row| PyArray1::from_slice(py, row)).collect()
}
