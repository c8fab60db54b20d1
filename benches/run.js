// ./dev bench: runs benches/NAME/bench.js for each name given, on dist/ as it stands.
import { cpus } from 'node:os';
import { Bench, printTable } from './harness.js';

for (const name of process.argv.slice(2)) {
  const { default: run } = await import(`./${name}/bench.js`);
  const bench = await Bench.start();
  console.log(`\n## ${name}\n\nChromium ${bench.browser.version()} on ${cpus().length} × ${cpus()[0].model}`);
  try {
    await run(bench);
  } catch (error) {
    console.error(error);
    process.exitCode = 1;
  } finally {
    await bench.close();
  }
  if (bench.targets.length) printTable('Targets', bench.targets);
  if (bench.targets.some(({ Result }) => Result === 'MISSED')) process.exitCode = 1;
}
