import { Refusal } from '../base/errors.ts';
import type { History } from '../chat/history.ts';
import type { Rules } from '../chat/rules.ts';
import type { Respond } from '../chat/turns.ts';
import type { Actor, Chat, Message, RoleLookup, Turn } from '../chat/types.ts';
import type { Photos } from '../features/media/photos.ts';
import { type AttemptParts, attempt } from './attempt.ts';
import type { AiClient } from './client.ts';
import type { Persona } from './persona/persona.ts';
import { agentPhrases } from './phrases/agent.ts';
import { buildPrompt, HISTORY_MESSAGES } from './prompt.ts';
import type { OpenToolbox } from './tools.ts';

/** What the tools' declarations may take. A test holds them to it with a real tokenizer. */
export const TOOL_TOKENS = 2150;

export interface AgentParts extends AttemptParts {
  readonly history: History;
  readonly rules: Rules;
  readonly roleOf: RoleLookup;
  readonly photos: Photos;
  readonly transcriber: {
    forRequest(turn: Turn): Promise<{ readonly request: Message; readonly notes: readonly string[] }>;
  };
  readonly ai: AiClient;
  readonly summaries: {
    of(chat: Chat): string | undefined;
    refresh(actor: Actor, shown: readonly Message[]): void;
  };
  readonly openToolbox: OpenToolbox;
  persona(): Persona;
}

/** Answers a turn in character. */
export function createAgent(parts: AgentParts): Respond {
  const { settings, history, rules, roleOf, photos, transcriber, ai, summaries, openToolbox, persona } = parts;

  /** For the model's manners only: rights come from the gate. */
  async function describeSender({ person, chat, isOwner }: Actor): Promise<string[]> {
    const role = chat.kind === 'group' ? await roleOf(person, chat, true) : undefined;
    const roles = [
      isOwner && 'your owner',
      role === 'admin' && 'a group admin',
      role === 'member' && 'a member, not an admin',
    ];
    return roles.some(Boolean) ? [`The sender is ${roles.filter(Boolean).join(' and ')}.`] : [];
  }

  async function answer(unheard: Turn): Promise<string> {
    const heard = await transcriber.forRequest(unheard);
    const turn = { ...unheard, request: heard.request };
    const { actor, request, signal } = turn;
    const toolbox = await openToolbox(turn);
    const earlier = history.before(request, HISTORY_MESSAGES);
    const { images, notes } = await photos.forRequest(turn, earlier);
    const { instructions, language } = rules.of(actor.chat);
    const context = [
      ...(await describeSender(actor)),
      ...notes,
      ...heard.notes,
      ...(language ? [`This chat has chosen ${{ id: 'Indonesian', en: 'English' }[language]}.`] : []),
      ...(instructions ? [`This group's admins ask of you: ${JSON.stringify(instructions)}`] : []),
      ...toolbox.briefs,
    ];
    const input = {
      persona: persona(),
      turn,
      now: new Date(),
      summary: summaries.of(actor.chat),
      history: earlier,
      context,
      images,
      tokens: settings.AI_CONTEXT_TOKENS - TOOL_TOKENS,
    };
    let shown = 0;
    const text = await ai.ask({
      actor,
      toolbox,
      signal,
      prompt(voice, share, alone, chatter) {
        const prompt = buildPrompt(
          {
            ...input,
            ...voice,
            ...(alone && { history: [], summary: undefined, images: request.attachment ? images.slice(-1) : [] }),
          },
          share,
          chatter,
        );
        if (chatter === 1) shown = prompt.shown;
        return prompt;
      },
    });
    summaries.refresh(actor, [...earlier.slice(earlier.length - shown), request]);
    return text;
  }

  return async (turn) => {
    const missing = ai.missingSettings();
    if (missing.length > 0) throw new Refusal(agentPhrases.notSetUp(missing));
    const text = await attempt(parts, turn.signal, (signal) => answer({ ...turn, signal }));
    return { text, byModel: true };
  };
}
