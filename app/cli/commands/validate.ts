import type { Command } from '../command.ts'

export const command: Command = { usage: 'validate [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
