import type { Command } from '../command.ts'

export const command: Command = { usage: 'test [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
