//! The learner's environment, for Python. `clash_circuit/` puts PettingZoo's and Gymnasium's interfaces on it.

mod batch;
mod duel;
mod episode;
mod options;

use anyhow::{anyhow, ensure};
use clash_players::{FEATURES, action_words, features};
use clash_shared::{
    network::{ACTIONS, Action, CATEGORY_SIZES, Follower},
    player::SIGHT_TICKS,
    replay::Replay,
};
use numpy::{IntoPyArray, PyArray1, PyArray2, ndarray::Array2};
use pyo3::{
    exceptions::{PyRuntimeError, PyValueError},
    prelude::*,
};

use episode::Row;
use options::Options;

type Examples<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<i64>>);

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<batch::Batch>()?;
    module.add_class::<duel::Duel>()?;
    module.add_function(wrap_pyfunction!(follow_replay, module)?)?;
    module.add("ACTIONS", Action::all().map(action_words))?;
    module.add("CATEGORY_SIZES", CATEGORY_SIZES)?;
    module.add("FEATURES", FEATURES)?;
    module.add("HUMAN_DELAY", SIGHT_TICKS)?;
    module.add("MAX_REPLAY_BYTES", clash_shared::replay::MAX_BYTES)
}

/// What one side of a duel's replay saw and did.
#[pyfunction]
fn follow_replay<'py>(py: Python<'py>, file: &[u8], side: usize) -> PyResult<Examples<'py>> {
    let follow = || {
        let replay = Replay::from_file(file, None)?;
        let Replay { setup, inputs, .. } = &replay;
        ensure!(setup.run.is_none(), "This replay is of a run on the roof, and not of a duel.");
        replay.play()?;
        let (mut rows, mut actions) = (Vec::new(), Vec::new());
        Follower::each_decision(setup, inputs, side, |decision| {
            rows.push(features(decision.observation));
            actions.push(decision.action.number() as i64);
        });
        Ok((rows, actions))
    };
    let (rows, actions) = py.detach(follow).map_err(value_error)?;
    Ok((table(py, rows), actions.into_pyarray(py)))
}

fn action(number: i64) -> PyResult<Action> {
    let known = usize::try_from(number).ok().filter(|&number| number < ACTIONS);
    let refuse =
        || value_error(anyhow!("an action is from 0 to {}, and not {number}", ACTIONS - 1));
    known.map(Action::numbered).ok_or_else(refuse)
}

/// Hands the rows to NumPy without copying them.
fn table(py: Python, rows: Vec<Row>) -> Bound<PyArray2<f32>> {
    Array2::from(rows).into_pyarray(py)
}

/// Fails if the opponent is a bot that has stopped playing.
fn check_opponent(options: &Options) -> PyResult<()> {
    let checked = options.entrant().map_or(Ok(()), |entrant| entrant.check());
    checked.map_err(|failure| PyRuntimeError::new_err(failure.to_string()))
}

fn value_error(error: anyhow::Error) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}
