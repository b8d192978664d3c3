const LIST_MARK = /^(?:[-*•]|\d{1,2}[.)])\s+/;
const RESULTS = /^(?:results?|hasil(?:nya)?)(?![\p{L}\p{N}])/iu;
/** Without the colon, "tutup jam 9" is an option like any other. */
const CLOSING = /(?<=[|,\s])(?:closes?|closing|(?:di)?tutup) ?:/gi;

interface Typed {
  readonly question: string;
  readonly options: readonly string[];
  readonly multiple: boolean;
}

/** All that follows `/poll`, as the action's input. What could also be a plain poll's wording stays one. */
export function parse(typed: string): object {
  const whole = parsePoll(typed);
  const [verb] = RESULTS.exec(typed) ?? [];
  if (verb && !hasChoice(whole) && !typed.includes('|')) return { results: true, question: typed.slice(verb.length) };

  const [closing, another] = typed.matchAll(CLOSING);
  if (!closing || another) return whole;
  const closes = typed.slice(closing.index + closing[0].length).trim();
  const poll = parsePoll(typed.slice(0, closing.index));
  return closes && !/[|\r\n]/.test(closes) && hasChoice(poll) ? { ...poll, closes } : whole;
}

function hasChoice({ options }: Typed): boolean {
  return options.filter((option) => option.trim()).length >= 2;
}

/** One to a line, or parted by bars, or `Question? a, b, c`. */
function parsePoll(typed: string): Typed {
  const [flag = ''] = /^multi\s+/i.exec(typed) ?? [];
  const text = typed.slice(flag.length).trim();
  const multiple = flag !== '';
  const lines = text.split(/[\r\n]+/);
  if (lines.length > 2) {
    const [question = '', ...options] = lines;
    return { question, options: options.map((line) => line.trim().replace(LIST_MARK, '')), multiple };
  }
  if (text.includes('|')) {
    const [question = '', ...options] = text.split(/[|\r\n]/);
    return { question, options, multiple };
  }
  const end = text.search(/(?<=\?)(?!\?)|[\r\n]|$/);
  // A comma between digits is a decimal one.
  return { question: text.slice(0, end), options: text.slice(end).split(/(?<!\d),|,(?!\d)/), multiple };
}
