import { anyOf, CODE } from './code.ts';

/** How chat templates begin a tool call. A tag that a sentence could name counts only with a call, or nothing, after it. */
export const CALL_START = anyOf([
  /<(?:\w{1,12}:)?(?:tool_?calls?|function_calls?)>(?=\s*(?:[{[<]|```|[\w.-]+(?:\s*[<{(]|\s*$)|$))/,
  /<function=[\w.-]+(?:>|$)|<invoke name="/,
  /<?[|｜]{1,2} ?DSML ?[|｜]|<[|｜]tool[▁_]calls?[▁_](?:section_)?begin[|｜]>/,
  /(?:\[TOOL_CALLS\]|<\|(?:python_tag|python_start|tool_call|tool_call_start|START_ACTION)\|>|<\|tool_call>)(?=\S|\s*(?:[{[]|[\w.-]+[[{(]|$))/,
  /(?:<\|start\|>)?(?:assistant ?)?(?:(?:<\|channel\|>)?(?:commentary|analysis) )?to=functions\./,
  /<\|channel\|>\w+ to=/,
  /(?:<tool_c\w*|<[|｜](?:tool|DS|python)[\w▁]*|\[TOOL_\w*)$/,
]);

export const CALL_END =
  /<\/(?:\w{1,12}:|[|｜]{1,2}DSML[|｜]{1,2})?(?:tool_?calls?|function(?:_calls?)?|invoke)>|<[|｜](?:tool[▁_]calls?[▁_](?:section_)?end|call|eom_id|python_end|END_ACTION)[|｜]>|<tool_call\|>/;

/** Where the first call outside code begins. */
export function findCall(text: string): number | undefined {
  for (const found of text.matchAll(new RegExp(`${CODE.source}|(${CALL_START.source})`, 'gi')))
    if (found[1]) return found.index;
  return undefined;
}

/** Drops everything from the first call to the end of the last. */
export function stripCalls(text: string): string {
  const start = findCall(text);
  if (start === undefined) return text;
  const calls = text.slice(start);
  const end = [...calls.matchAll(new RegExp(CALL_END, 'gi'))].at(-1);
  const after = end ? calls.slice(end.index + end[0].length) : '';
  return (text.slice(0, start) + after.slice(0, findCall(after))).trim();
}
