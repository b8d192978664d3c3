import { CALL_END, CALL_START } from './call-marks.ts';
import { anyOf, CODE } from './code.ts';

const OPENS = anyOf([
  /<(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|scratchpad)>|\[THINK\]|◁think▷/,
  /<\|(?:START_THINKING|begin_of_thought|inner_prefix|think)\|>/,
  /<\|channel>(?:thought)?|<unused94>/,
  /<\|channel\|>analysis(?:<\|message\|>)?/,
]);
const CLOSES = anyOf([
  /<\/(?:\w{1,12}:)?(?:think|thinking|thoughts?|reasoning|scratchpad)>|\[\/THINK\]|◁\/think▷/,
  /<\|(?:END_THINKING|end_of_thought|inner_suffix)\|>/,
  /<channel\|>|<unused95>/,
  /<\|channel\|>final(?: ?<\|constrain\|>\w+)?<\|message\|>|assistantfinal|\[BEGIN FINAL RESPONSE\]/,
]);
/** Marks around the answer or the turn, which mean nothing to a reader. */
const WRAPPERS = anyOf([
  /<\/?final>|\[END FINAL RESPONSE\]|<end_of_turn>|<turn\|>|<｜end▁of▁sentence｜>/,
  /<\|(?:(?:START|END)_(?:RESPONSE|TEXT)|(?:begin|end)_of_(?:solution|box)|end|return|im_end|eot_id)\|>/,
  /<\|start\|>assistant|<\|channel\|>commentary<\|message\|>/,
]);
/** A call in bare JSON may save a file that holds such tags. */
const JSON_STRING_VALUE = /(?<!\\)": ?"(?:[^"\\\n]|\\.)*"(?=\s*[,}])/;
const MARK = new RegExp(
  `${CODE.source}|(${CALL_START.source})|${JSON_STRING_VALUE.source}|(${OPENS.source})|(${CLOSES.source})|(${WRAPPERS.source})`,
  'gi',
);
const END_OF_THOUGHT = new RegExp(`(?<! \`)(?:${CLOSES.source})|<final>|<\\|end\\|>|(?=assistantcommentary to=)`, 'gi');
/** What follows the opening tag in "between <think> and </think>". */
const NAMED_PAIR = /^,? (?:dan|and|sampai|hingga|lalu|until)(?: [a-z]+){0,3} <\//;
/** The start of a thought whose marks the server has dropped (gpt-oss), or that has none (Apriel). */
const UNMARKED_THOUGHT = /^(?:analysis(?=[A-Z])|Here are my reasoning steps:)/;

/**
 * Removes the reasoning that some models leak into their answer. Tags inside code are part of the answer, and a tool
 * call written as text stays whole, for the back end to run.
 */
export function stripReasoning(answer: string): string {
  const text = answer.trim().replace(UNMARKED_THOUGHT, '<think>');
  const [next, thoughtEnd, callEnd] = [new RegExp(MARK), new RegExp(END_OF_THOUGHT), new RegExp(CALL_END, 'gi')];
  let kept = '';
  let from = 0;
  let mayEnd = true;
  let callMayEnd = true;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const [, call, opening, closing, wrapper] = found;
    if (call) {
      callEnd.lastIndex = next.lastIndex;
      callMayEnd &&= callEnd.test(text);
      if (callMayEnd) next.lastIndex = callEnd.lastIndex;
    }
    if (!opening && !closing && !wrapper) continue;
    const before = text.slice(from, found.index);
    if (closing && isInSentence(text, found.index, next.lastIndex)) continue;
    if (opening && NAMED_PAIR.test(text.slice(next.lastIndex, next.lastIndex + 60))) {
      next.lastIndex = text.indexOf('</', next.lastIndex) + 1;
      continue;
    }
    if (wrapper) kept += before;
    // The opening tag was in the provider's template, so all that came before was thought.
    else if (closing) kept = '';
    else {
      thoughtEnd.lastIndex = next.lastIndex;
      mayEnd &&= thoughtEnd.test(text);
      // A tag that never ends is a thought that was cut off, unless a sentence merely names it.
      const isNamed = /[^\n>]/.test(before.slice(-1)) && !/[\p{L}\n]/u.test(text.charAt(next.lastIndex));
      if (!mayEnd && isNamed) continue;
      kept += before;
      next.lastIndex = mayEnd ? thoughtEnd.lastIndex : text.length;
    }
    from = next.lastIndex;
  }
  const said = (kept + text.slice(from)).trim();
  return (from > 0 && /^<(answer|response)>([\s\S]*?)(?:<\/\1>)?$/.exec(said)?.[2]?.trim()) || said;
}

/** A thought ends its sentence before its closing tag. A tag with one sentence running through it is being named. */
function isInSentence(text: string, start: number, end: number): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 3), start), text.slice(end, end + 3)];
  return /\p{L} ["“(]?$/u.test(before) && /^["”)]?(?: \p{Ll}|[.,?](?:\s|$))/u.test(after);
}
