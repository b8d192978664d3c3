/** The one emoji that `text` consists of, in the form that phones draw in colour. */
export function asEmoji(text: string): string | undefined {
  // biome-ignore lint/complexity/useRegexLiterals: the compile target has no literal with the v flag
  const emoji = new RegExp(String.raw`^\p{RGI_Emoji}$`, 'v');
  const bare = text.trim();
  return [bare, `${bare}\uFE0F`, bare.replace(/\uFE0F$/, '')].find((form) => emoji.test(form));
}
