// Measures a printed page, as a ruler would.
import { getDocument, OPS, Util } from 'pdfjs-dist/legacy/build/pdf.mjs';

const MILLIMETRES = 25.4 / 72;

/** The PDF's number of pages and, of the first, its size, its text and the box round each path, in millimetres. */
export async function measured(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const page = await pdf.getPage(1);
  const { fnArray, argsArray } = await page.getOperatorList();
  const [stack, boxes] = [[], []];
  let matrix = [MILLIMETRES, 0, 0, MILLIMETRES, 0, 0];
  fnArray.forEach((operator, index) => {
    const operands = argsArray[index];
    if ([OPS.save, OPS.paintFormXObjectBegin].includes(operator)) stack.push(matrix);
    if ([OPS.restore, OPS.paintFormXObjectEnd].includes(operator)) matrix = stack.pop();
    if (operator === OPS.transform) matrix = Util.transform(matrix, operands);
    if (operator === OPS.paintFormXObjectBegin && operands[0]) matrix = Util.transform(matrix, operands[0]);
    if (operator === OPS.constructPath && operands[2]) {
      const [left, bottom, right, top] = operands[2];
      boxes.push([(right - left) * matrix[0], (top - bottom) * matrix[3]].map(Math.abs));
    }
  });
  const text = (await page.getTextContent()).items.map((it) => it.str).join('');
  return { pages: pdf.numPages, size: page.view.slice(2).map((it) => it * MILLIMETRES), text, boxes };
}
