// Makes one call of a part's export for www/parts.js. The export gets the input, and a function that reports progress.

addEventListener('message', async ({ data: [address, method, input] }) => {
  let failure = 'unloaded';
  try {
    const module = await import(address);
    await module.default?.();
    postMessage(['loaded']);
    failure = 'failed';
    const report = (/** @type {unknown} */ progress) => postMessage(['progress', progress]);
    postMessage(['done', await module[method](input, report)]);
  } catch (error) {
    postMessage([failure, error instanceof Error ? String(error) : error]);
  }
});
