/** Makes a file with each library and reads it back. */
const USE = `
async function main() {
  const book = new Workbook();
  book.addWorksheet('Kas').addRow(['Ani', 5000]);
  await book.xlsx.writeFile('kas.xlsx');
  const again = await new ExcelJS.Workbook().xlsx.readFile('kas.xlsx');
  console.log(again.getWorksheet('Kas').getCell('B1').value);

  const letter = new Document({ sections: [{ children: [new Paragraph('Undangan')] }] });
  fs.writeFileSync('surat.docx', await Packer.toBuffer(letter));
  console.log(/Undangan/.exec(unzipped('surat.docx', 'word/document.xml'))[0]);

  const slides = new PptxGenJS();
  slides.addSlide().addText('Rapat', { x: 1, y: 1 });
  await slides.writeFile({ fileName: 'rapat.pptx' });
  console.log(/Rapat/.exec(unzipped('rapat.pptx', 'ppt/slides/slide1.xml'))[0]);

  const pdf = new PDFDocument({ compress: false, subset: 'PDF/A-1b' });
  const written = new Promise((done) => pdf.pipe(fs.createWriteStream('nota.pdf')).on('finish', done));
  pdf.font('Times-Bold').text('Nominal').end();
  await written;
  const page = fs.readFileSync('nota.pdf', 'latin1');
  console.log(page.includes('/Times-Bold') && page.includes(Buffer.from('Nominal').toString('hex')));

  const chart = echarts.init(null, null, { renderer: 'svg', ssr: true, width: 400, height: 300 });
  chart.setOption({ xAxis: { data: ['Januari'] }, yAxis: {}, series: [{ type: 'bar', data: [3] }] });
  fs.writeFileSync('kas.svg', chart.renderToSVGString());
  console.log(/>(Januari)</.exec(fs.readFileSync('kas.svg', 'utf8'))[1]);
}

function unzipped(file, name) {
  const zip = fs.readFileSync(file);
  const listed = zip.lastIndexOf(name) - 46;
  const header = zip.readUInt32LE(listed + 42);
  const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
  const bytes = zip.subarray(start, start + zip.readUInt32LE(listed + 20));
  return String(zip.readUInt16LE(listed + 10) === 0 ? bytes : zlib.inflateRawSync(bytes));
}
main();
`.trim();

const REQUIRED = `
const fs = require('node:fs');
const zlib = require('node:zlib');
const ExcelJS = require('exceljs');
const { Workbook } = ExcelJS;
const { Document, Packer, Paragraph } = require('docx');
const PptxGenJS = require('pptxgenjs');
const PDFDocument = require('pdfkit');
const echarts = require('echarts');
`;
const IMPORTED = `
import fs from 'node:fs';
import zlib from 'node:zlib';
import ExcelJS, { Workbook } from 'exceljs';
import { Document, Packer, Paragraph } from 'docx';
import PptxGenJS from 'pptxgenjs';
import PDFDocument from 'pdfkit';
import * as echarts from 'echarts';
`;

export const WITH_LIBRARIES = [
  ...Object.entries({ 'main.js': REQUIRED, 'app/main.mjs': IMPORTED, 'main.ts': IMPORTED }).map(([entry, start]) => ({
    name: `the bot's libraries in ${entry}`,
    files: { [entry]: start + USE },
    entry,
    output: '5000\nUndangan\nRapat\ntrue\nJanuari\n',
  })),
  {
    name: "a workspace's own copy of a library, and cannot change the bot's",
    files: {
      'node_modules/docx/index.js': "module.exports = 'own';",
      'main.js': `
        try { require('fs').writeFileSync(require.resolve('echarts'), ''); } catch (error) { console.log(error.code); }
        import('docx').then((docx) => console.log(docx.default, require('docx')));`,
    },
    entry: 'main.js',
    output: 'ERR_ACCESS_DENIED\nown own\n',
  },
];
