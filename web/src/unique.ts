/** Letters and digits that nothing else is called. `crypto.randomUUID` needs a secure page. */
export const uniqueName = (): string => Math.random().toString(36).slice(2);
