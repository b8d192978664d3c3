// The server guards a cell such as "bakso (pedas)", which could be a call. A page that has this very label in its own
// script compares rows with it, as a vote does to count them, so it gets the cell without the guard.

const WORDS = '[^\'"`\\n\\\\()<>{}=;&%]+';
const LABEL = new RegExp(`(?<=['"\`])${WORDS} \\(${WORDS}\\)(?=['"\`])`, 'g');

/** Only scripts count: strangers have a say in the rest of the page, and in what the runtime's own script holds. */
export function ownLabels(): (cell: unknown) => unknown {
  const seen = new WeakSet<object>(document.scripts);
  const labels = new Set<string>();
  return (cell) => {
    if (typeof cell !== 'string' || !cell.includes('\u2060')) return cell;
    for (const script of document.scripts) {
      if (seen.has(script)) continue;
      seen.add(script);
      for (const [label] of script.text.matchAll(LABEL)) labels.add(label);
    }
    const plain = cell.replaceAll('\u2060', '');
    return labels.has(plain) ? plain : cell;
  };
}
