const CODE_OR_TAG = /```[\s\S]*?```|`[^`\n]*`|<(\/?)(think|thinking|final)>/gi;
const END_OF_THOUGHT = /<\/think(?:ing)?>|<final>/gi;

/** Removes the reasoning that some models leak into their answer. Tags inside code are part of the answer. */
export function stripReasoning(answer: string): string {
  const text = answer.trimStart();
  const [next, end] = [new RegExp(CODE_OR_TAG), new RegExp(END_OF_THOUGHT)];
  let kept = '';
  let from = 0;
  let mayEnd = true;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const [, closing, name] = found;
    if (!name) continue;
    const before = text.slice(from, found.index);
    if (name.toLowerCase() === 'final') kept += before;
    // The opening tag was in the provider's template, so all that came before was thought.
    else if (closing) kept = '';
    else {
      end.lastIndex = next.lastIndex;
      mayEnd &&= end.test(text);
      // A tag that never ends is a thought that was cut off, unless a sentence merely names it.
      if (!mayEnd && found.index > 0 && text[found.index - 1] !== '\n') continue;
      kept += before;
      next.lastIndex = mayEnd ? end.lastIndex : text.length;
    }
    from = next.lastIndex;
  }
  return (kept + text.slice(from)).trim();
}
