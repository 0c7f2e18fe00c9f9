/** Quotes text so that a POSIX shell reads it as one word, whatever it holds. */
export const shellQuote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`
