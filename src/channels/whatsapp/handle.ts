/** What a reply needs to know of the message that it answers. Stored as JSON, so fields may only be added. */
export interface Handle {
  /** As the chat spelled it. */
  readonly author: string;
  /** The chat's disappearing-message timer, in seconds. */
  readonly expiration?: number | undefined;
}

export function writeHandle(handle: Handle): string {
  return JSON.stringify(handle);
}

export function readHandle(text: string | undefined): Handle | undefined {
  return text === undefined ? undefined : JSON.parse(text);
}
