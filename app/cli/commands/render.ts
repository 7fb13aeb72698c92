import type { Command } from '../command.ts'

export const command: Command = { usage: 'render [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
