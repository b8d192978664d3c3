const sharp: typeof import('sharp') = require('sharp');

const FONT = 'Baloo Bhaijaan 2, DejaVu Sans, Ultra-Bold';
/** The font leaves room for Arabic marks, which looks like empty lines between Latin ones. */
const LINE_HEIGHT = { latin: 0.68, arabic: 0.8 };
// biome-ignore lint/complexity/useRegexLiterals: the compiler's target does not know this flag.
const EMOJI = new RegExp('\\p{RGI_Emoji}', 'gv');
/** The font gives emoji no size, so they would be cut off. An invisible underline and accent mark out their room. */
const MEASURED =
  '<span alpha="1" underline="double" line_height="1.1">$&</span>' +
  '<span alpha="1" face="DejaVu Sans" size="115%">\u200a\u030a</span>';
const OUTLINE = { room: 12, blur: 4, gain: 12 };
const CLEAR = { r: 0, g: 0, b: 0, alpha: 0 };

/** A PNG of white letters with a black outline, legible on any wallpaper, as large as fits the box. */
async function drawText(text: string, boxWidth: number, boxHeight: number): Promise<Buffer> {
  const { room, blur, gain } = OUTLINE;
  const box = { width: boxWidth - 2 * room, height: boxHeight - 2 * room };
  const lineHeight = /\p{Script=Arabic}/u.test(text) ? LINE_HEIGHT.arabic : LINE_HEIGHT.latin;
  const plain = text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const markup = `<span foreground="white" line_height="${lineHeight}">${plain.replace(EMOJI, MEASURED)}</span>`;
  const { data: letters, info } = await sharp({
    text: { text: markup, font: FONT, ...box, align: 'centre', wrap: 'word', rgba: true },
  })
    .resize({ ...box, fit: 'inside', withoutEnlargement: true })
    .extend({ top: room, right: room, bottom: room, left: room, background: CLEAR })
    .png()
    .toBuffer({ resolveWithObject: true });

  // In steps, because sharp applies the operations of one pipeline in an order of its own.
  const shape = await sharp(letters).extractChannel('alpha').png().toBuffer();
  const spread = await sharp(shape)
    .blur({ sigma: blur, minAmplitude: 0.01 })
    .linear(gain, -4 * gain)
    .toColourspace('b-w')
    .png()
    .toBuffer();
  const outline = await sharp({ create: { width: info.width, height: info.height, channels: 3, background: 'black' } })
    .joinChannel(spread)
    .png()
    .toBuffer();
  return sharp(outline)
    .composite([{ input: letters }])
    .png()
    .toBuffer();
}

export = { drawText };
