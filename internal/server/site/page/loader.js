// Downloads the client with a progress bar, runs it, and says plainly what went wrong.
"use strict";
(() => {
  const { client, size } = document.currentScript.dataset;
  const [loading, progress, message, retry] =
    ["loading", "progress", "message", "retry"].map((id) => document.getElementById(id));

  function fail(text) {
    message.textContent = text;
    loading.hidden = retry.hidden = false;
    progress.hidden = true;
  }

  function hasWebGL() {
    const gl = document.createElement("canvas").getContext("webgl2");
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(gl);
  }

  // The stream yields unpacked bytes, so progress is measured against the unpacked size.
  async function download() {
    const response = await fetch(client);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(Number(size));
    let have = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, have);
      have += part.value.length;
      progress.value = have / bytes.length;
      message.textContent = `Downloading… ${Math.floor(100 * progress.value)}%`;
    }
    if (have < bytes.length) throw new Error("it was cut short");
    return bytes;
  }

  async function start() {
    if (typeof WebAssembly !== "object") {
      return fail("This game needs WebAssembly, which this browser lacks or has turned off.");
    }
    if (!hasWebGL()) {
      return fail("This game needs WebGL 2. Turn on graphics acceleration in the browser's settings, or try another browser.");
    }
    let bytes, go;
    try {
      go = new Go();
      bytes = await download();
    } catch (error) {
      return fail(`The game could not be downloaded (${error.message}). Check your connection.`);
    }
    message.textContent = "Starting…";
    try {
      const { instance } = await WebAssembly.instantiate(bytes, go.importObject);
      await go.run(instance); // The client hides this page's message once it has drawn.
      fail("The game stopped. The browser's console has the details.");
    } catch (error) {
      fail(`The game could not run (${error.message}).`);
    }
  }

  // The client calls this whenever it reaches the world, which may have been updated meanwhile.
  // A reload keeps the session. It is tried once for each new client, in case a cache gives the old page again.
  globalThis.holmUpdate = async () => {
    try {
      const page = await (await fetch(".", { cache: "no-store" })).text();
      const newest = page.match(/data-client="([^"]+)"/)?.[1];
      if (newest && newest !== client && history.state?.reloadedFor !== newest) {
        history.replaceState({ reloadedFor: newest }, "");
        location.reload();
      }
    } catch {
      // The next connection asks again.
    }
  };

  retry.addEventListener("click", () => location.reload());
  start();
})();
