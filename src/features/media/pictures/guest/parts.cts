import type { Region } from 'sharp';

/** A phone's screenshot is up to about this long, and still legible in one piece. */
const LONGEST_WHOLE = 2.3;
const MAX_BREADTH = 1024;
/** More than a line of print, so that each line is whole in some part. */
const OVERLAP = 120;

interface Size {
  readonly width: number;
  readonly height: number;
}

/** The size to scale a picture to, and the parts to cut from that, none longer than `side`. Providers would shrink those. */
function planParts({ width, height }: Size, side: number, maxParts: number): { size: Size; parts: Region[] } {
  const [length, breadth] = [Math.max(width, height), Math.min(width, height)];
  const longest = length / breadth > LONGEST_WHOLE ? maxParts * (side - OVERLAP) + OVERLAP : side;
  const scale = Math.min(1, longest / length, longest > side ? MAX_BREADTH / breadth : 1);
  const scaled = (pixels: number): number => Math.max(1, Math.round(pixels * scale));
  const size = { width: scaled(width), height: scaled(height) };
  const total = scaled(length);
  const count = Math.max(1, Math.ceil((total - OVERLAP) / (side - OVERLAP)));
  const each = Math.ceil((total + (count - 1) * OVERLAP) / count);
  const parts = Array.from({ length: count }, (_, index) => {
    const start = Math.min(index * (each - OVERLAP), total - each);
    return height > width
      ? { ...size, left: 0, top: start, height: each }
      : { ...size, left: start, top: 0, width: each };
  });
  return { size, parts };
}

export = { planParts };
