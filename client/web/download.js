// Asks for the wasm before anything else. It imports nothing, so it runs while the other scripts are on their way.

export const wasmResponse = fetch("game_bg.wasm");
// The page reports a failure once it is able to. Until then, this keeps it from being logged as unhandled.
wasmResponse.catch(() => {});
