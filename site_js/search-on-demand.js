// The build puts this in front of Material's search worker. That would index the whole site as each page loads,
// while Python needs the processor. With this, it waits for the first query.
{
  const [SETUP, READY, RESULT] = [0, 1, 3];
  /** @type {unknown} */
  let heldSetup;
  /** @type {unknown} */
  let latestQuery;
  const pass = (/** @type {unknown} */ data) => dispatchEvent(new MessageEvent("message", { data }));

  addEventListener("message", (event) => {
    if (!event.isTrusted) return; // we passed it on
    const isSetup = event.data.type === SETUP;
    if (isSetup) heldSetup = event.data;
    else latestQuery = event.data;
    if (!heldSetup) return;

    event.stopImmediatePropagation();
    if (isSetup) return postMessage({ type: READY });
    if (!event.data.data) return postMessage({ type: RESULT, data: { items: [] } });
    pass(heldSetup);
    heldSetup = undefined;
    setTimeout(() => pass(latestQuery));
  });
}
