import type { Command } from '../command.ts'

export const command: Command = { usage: 'preview [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
