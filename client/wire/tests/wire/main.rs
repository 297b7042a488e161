mod hostile_peer;
mod paths;
mod session_pair;
mod validation;
