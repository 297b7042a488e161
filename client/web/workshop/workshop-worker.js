// Plays a draft away from the page's own thread: one move for its advantage, or the whole check, step by step.

import startModel, { Checker } from "./workshop-model.js";

const started = startModel({ module_or_path: "workshop-model_bg.wasm" });

/** @param {{ text: string, slot?: number }} job */
async function run({ text, slot }) {
  await started;
  const checker = new Checker(text);
  if (slot === undefined) {
    Checker.install_network(new Uint8Array(await (await fetch("cpu.network")).arrayBuffer()));
    postMessage({ hasStarted: true });
    for (let step = 0; step < checker.steps(); step++) postMessage({ ...JSON.parse(checker.step(step)), share: (step + 1) / checker.steps() });
  } else {
    postMessage({ advantage: JSON.parse(checker.advantage(slot)) });
  }
  checker.free();
}

addEventListener("message", ({ data }) => run(data).catch((error) => postMessage({ failure: String(error) })));
