// Runs library.rs, which times `Lab` and `planning` natively, on the inputs that the page gets.
import { execFileSync } from 'node:child_process';
import { publishedCases, write } from '../parking/cases.js';
import { INPUTS, openInput, printWorstFirst } from './inputs.js';

/** By their numbers in the competition: a plain one, the tightest slot and the longest search. */
const CASES = [1, 7, 19];

/** @param {import('../harness.js').Bench} bench */
export async function library(bench) {
  const scenes = [];
  for (const [name, input] of Object.entries(INPUTS)) {
    if (input.pageOnly) continue;
    const page = await openInput(bench, input);
    scenes.push({ name, address: input.address, file: await page.evaluate(() => tiltyard.save({ run: true })) });
    await page.close();
  }
  const cases = publishedCases()
    .map((problem, index) => ({ name: `TPCAP ${index + 1}`, text: write(problem) }))
    .filter((_, index) => CASES.includes(index + 1));
  const output = execFileSync('cargo', ['bench', '--quiet', '--bench', 'library'], {
    input: JSON.stringify({ scenes, cases }),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const { lab, planning } = JSON.parse(output);
  printWorstFirst('Milliseconds a call of Lab, natively', lab);
  if (planning.length) printWorstFirst('Milliseconds a call of planning, natively', planning);
}
