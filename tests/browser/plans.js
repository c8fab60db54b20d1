// Plans to import, written as the programs that make them would: a DXF, a PDF and pictures.

/** @param {string} layer @param {number[][]} points With a bulge as the third number. */
export const polyline = (layer, points, closed = false) => [
  [0, 'LWPOLYLINE', 8, layer, 90, points.length, 70, Number(closed)],
  points.flatMap(([x, y, bulge = 0]) => [10, x, 20, y, 42, bulge]),
];
export const line = (layer, [x0, y0], [x1, y1]) => [0, 'LINE', 8, layer, 10, x0, 20, y0, 11, x1, 21, y1];
export const arc = (layer, [x, y], radius, from, to) => [
  0,
  'ARC',
  8,
  layer,
  10,
  x,
  20,
  y,
  40,
  radius,
  50,
  from,
  51,
  to,
];

/** `unit` is `$INSUNITS`: 0 for none, 4 for millimetres and 6 for metres. */
export function dxf(entities, unit = 6) {
  const section = (name, body) => [0, 'SECTION', 2, name, body, 0, 'ENDSEC'];
  const header = section('HEADER', [9, '$ACADVER', 1, 'AC1021', 9, '$INSUNITS', 70, unit]);
  return `${[header, section('ENTITIES', entities), 0, 'EOF'].flat(Infinity).join('\r\n')}\r\n`;
}

/** A fenced plot of 40 m by 30 m, with a house, a curved kerb and a tree. `place` maps metres to the drawing's units. */
export function plot(place = (point) => point) {
  const box = (x0, y0, x1, y1) =>
    [x0, y0, x1, y0, x1, y1, x0, y1].flatMap((x, i, all) => (i % 2 ? [] : [place([x, all[i + 1]])]));
  return [
    polyline('FENCE', box(0, 0, 40, 30), true),
    polyline('A-WALL', box(14, 16, 30, 26), true),
    polyline('KERB', [place([2, 4]), [...place([30, 4]), 0.4], place([38, 12])]),
    arc('TREES', place([6, 24]), place([3, 0])[0] - place([0, 0])[0], 0, 360),
    [0, 'TEXT', 8, 'NOTES', 10, 0, 20, 0, 40, 1, 1, 'Plot 7'],
  ];
}

/** Blocks of 20 m, each with ten curves: a house, a kerb with round corners, and trees. */
export function estate(curves) {
  const across = Math.ceil(Math.sqrt(curves / 10));
  return Array.from({ length: curves / 10 }, (_, index) => {
    const at = (x, y) => [198400.25 + 20 * (index % across) + x, 551200.75 + 20 * Math.floor(index / across) + y];
    return [
      polyline('WALL', [at(8, 8), at(14, 8), at(14, 14), at(8, 14)], true),
      [line('KERB', at(7, 5), at(15, 5)), line('KERB', at(17, 7), at(17, 15))],
      [line('KERB', at(7, 17), at(15, 17)), line('KERB', at(5, 7), at(5, 15))],
      [arc('KERB', at(7, 7), 2, 180, 270), arc('KERB', at(15, 7), 2, 270, 360)],
      [arc('KERB', at(15, 15), 2, 0, 90), arc('KERB', at(7, 15), 2, 90, 180)],
      arc('TREES', at(6.5, 11), 1, 0, 360),
    ];
  });
}

/** Pages of 600 by 400 points, each filled with one of these `[red, green, blue]` and numbered. */
export function pdf(colours) {
  const pages = colours.flatMap((colour, index) => {
    const content = `${colour.join(' ')} rg 0 0 600 400 re f 0 g BT /F 60 Tf 40 320 Td (Sheet ${index + 1}) Tj ET`;
    const font = '/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>';
    return [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 400] /Resources << ${font} >> /Contents ${4 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ];
  });
  const kids = colours.map((_, index) => `${3 + 2 * index} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${colours.length} >>`,
    ...pages,
  ];
  let [text, table] = ['%PDF-1.4\n', `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  objects.forEach((object, index) => {
    table += `${String(text.length).padStart(10, '0')} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${text}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`;
}

/** White paper with a red top left quarter. */
export async function picture(app, width, height, type = 'image/png') {
  const draw = (width, height, type) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = canvas.getContext('2d');
    Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, width, height);
    Object.assign(context, { fillStyle: 'red' }).fillRect(0, 0, width / 2, height / 2);
    return canvas.toDataURL(type).split(',')[1];
  };
  return Buffer.from(await app.evaluate(draw, width, height, type), 'base64');
}

/** As the file picker hands it over. */
export const openFile = (app, name, content) =>
  app.page.setInputFiles('#file', { name, mimeType: '', buffer: Buffer.from(content) });
