import { joinPhrases, type Phrase, verbatim } from './phrase.ts';

/** An error that explains itself. The operator may see any of them. */
export abstract class PhrasedError extends Error {
  constructor(
    readonly phrase: Phrase,
    options?: ErrorOptions,
  ) {
    super(phrase.en, options);
  }
}

/** A request that cannot be met. Its phrase names the cause and the next step, and is safe for members and the model. */
export class Refusal extends PhrasedError {}

/** A refusal for lack of permission. The gate writes these to the audit log. */
export class Denial extends Refusal {}

/** A fault that only the operator can mend. Its phrase may hold paths and provider errors: never show it to members. */
export class OperatorError extends PhrasedError {}

/** For the operator: the error's own phrase, or else `unexpected`, followed by its cause. */
export function explainError(error: unknown, unexpected?: Phrase): Phrase {
  const [phrase, cause] = error instanceof PhrasedError ? [error.phrase, error.cause] : [unexpected, error];
  return joinPhrases([phrase, cause !== undefined && verbatim(`(${cause})`)], ' ');
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
