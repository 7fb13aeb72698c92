import type { Command } from '../command.ts'

export const command: Command = { usage: 'verify [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
