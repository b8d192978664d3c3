const LIBSIGNAL_LINE =
  /^(Closing (open )?session|Opening session|Removing old closed session|Session (already|error)|Failed to decrypt message with|Decrypted message with closed session)/;

/** libsignal prints whole sessions to the console. Drops those lines until the returned function is called. */
export function quietLibsignal(): () => void {
  const { info, warn, error } = console;
  for (const [level, print] of Object.entries({ info, warn, error })) {
    const filtered = (...parts: unknown[]): void => {
      if (typeof parts[0] !== 'string' || !LIBSIGNAL_LINE.test(parts[0])) print.apply(console, parts);
    };
    Object.assign(console, { [level]: filtered });
  }
  return () => void Object.assign(console, { info, warn, error });
}
