// Selectors that find controls as a person does: by their labels, in either language.
import { readFileSync } from 'node:fs';

const CATALOGUES = ['en', 'ko'].map((code) =>
  JSON.parse(readFileSync(new URL(`../../assets/lang/${code}.json`, import.meta.url), 'utf8')),
);

function labelled(role, keys) {
  const labels = keys.flatMap((key) => CATALOGUES.map((catalogue) => catalogue[key]));
  if (labels.includes(undefined)) throw new Error(`No message among ${keys}`);
  const escaped = labels.map((label) => label.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&'));
  return `role=${role}[name=/^(${escaped.join('|')})${role === 'textbox' ? '( \\S+)?' : ''}$/]`;
}

export const button = (...keys) => labelled('button', keys);
export const toggle = (key) => labelled('switch', [key]);
export const list = (key) => labelled('combobox', [key]);
export const slider = (key) => labelled('slider', [key]);
/** A field's unit is part of its name. */
export const field = (key) => labelled('textbox', [key]);

export const MENU = button('bar.menu');
export const PAUSE = `#transport >> ${button('bar.pause', 'bar.play')}`;
export const EDIT = `#tools >> ${button('bar.edit', 'bar.play', 'bar.drive')}`;
export const tab = (scene) => `#tabs >> ${button(`${scene}.title`)}`;

export async function showPanel(app, name) {
  if (!(await app.page.locator('.dock-head').count())) await app.press(MENU);
  await app.press(button(`panel.${name}`));
}

export async function nameScene(app, name) {
  await showPanel(app, 'files');
  await app.page.fill(field('files.name'), name);
  await app.page.keyboard.press('Enter');
}

export async function download(app, selector) {
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.press(selector)]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

export async function pick(app, name, text) {
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.press(button('files.open'))]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}
