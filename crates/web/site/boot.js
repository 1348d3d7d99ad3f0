import init, { caveFingerprint, flightFingerprint, start } from "./onecave.js";

const loading = init();
// The first date costs a slow phone 70 ms, which is better spent while the game downloads.
new Intl.DateTimeFormat("en", { timeZone: "UTC", dateStyle: "long" }).format(0);

loading
  .then(() => start("__ASSETS__"))
  // Lets anyone check that this build makes the same caves and flights as the command.
  .then(() => Object.assign(globalThis, { onecave: { caveFingerprint, flightFingerprint } }))
  .catch((error) => {
    document.querySelector("#failed")?.removeAttribute("hidden");
    throw error;
  });
