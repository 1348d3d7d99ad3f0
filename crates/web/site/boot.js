import init, { caveFingerprint, flightFingerprint, start } from "./onecave.js";

init()
  .then(() => start("__ASSETS__"))
  // Lets anyone check that this build makes the same caves and flights as the command.
  .then(() => Object.assign(globalThis, { onecave: { caveFingerprint, flightFingerprint } }))
  .catch((error) => {
    document.querySelector("#failed")?.removeAttribute("hidden");
    throw error;
  });
