import * as v from 'valibot';
import { Refusal } from '../../../base/errors.ts';
import type { Action } from '../../../chat/actions/action.ts';
import type { Poll } from '../../../chat/channel.ts';
import type { Outbox } from '../../../chat/outbox/outbox.ts';
import type { Slot } from '../../../chat/types.ts';
import { groupPhrases } from '../phrases/group.ts';
import { sent } from './sent.ts';

const phrases = groupPhrases.poll;
/** WhatsApp's own. */
const LIMITS = { question: 255, options: 12, option: 100 };
const MOST_PER_TURN = 3;
const LIST_MARK = /^(?:[-*•]|\d{1,2}[.)])\s+/;

const pollsMade: Slot<{ count: number }> = () => ({ count: 0 });

const input = v.object({ question: v.string(), options: v.array(v.string()), multiple: v.optional(v.boolean()) });
type Input = v.InferOutput<typeof input>;

export function createPollAction(outbox: Outbox): Action<Input> {
  return {
    name: 'poll',
    input,
    tool: { staysInside: true, description: 'Send a poll. You cannot see votes.' },
    command: {
      names: ['poll', 'polling', 'voting', 'vote'],
      topic: 'group',
      about: phrases.about,
      example: phrases.example,
      usage: phrases.usage,
      parse,
    },
    authorize: () => undefined,
    run(fields, call) {
      const { turn } = call;
      const made = turn.state(pollsMade);
      if (made.count >= MOST_PER_TURN) throw new Refusal(phrases.enough(MOST_PER_TURN));
      outbox.addPoll(turn.actor.chat, checked(fields), turn.request.id);
      made.count++;
      return sent(outbox, call);
    },
  };
}

function checked(fields: Input): Omit<Poll, 'secret'> {
  const question = fields.question.trim();
  const options = fields.options.map((option) => option.trim()).filter(Boolean);
  if (!question || options.length < 2) throw new Refusal(phrases.how);
  if (question.length > LIMITS.question) throw new Refusal(phrases.longQuestion(LIMITS.question));
  if (options.length > LIMITS.options) throw new Refusal(phrases.manyOptions(options.length, LIMITS.options));
  const long = options.findIndex((option) => option.length > LIMITS.option);
  if (long >= 0) throw new Refusal(phrases.longOption(long + 1, LIMITS.option));
  // A vote names its option by a hash of the text, so equal ones could not be told apart.
  const twice = options.find((option, index) => options.indexOf(option) < index);
  if (twice) throw new Refusal(phrases.twice(twice));
  return { question, options, multiple: fields.multiple ?? false };
}

/** One to a line, or parted by bars, or `Question? a, b, c`. */
function parse(typed: string): Input {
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
