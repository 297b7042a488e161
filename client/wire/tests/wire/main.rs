mod duel;
mod guard;
mod hostile;
mod paths;
