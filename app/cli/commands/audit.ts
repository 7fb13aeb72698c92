import type { Command } from '../command.ts'

export const command: Command = { usage: 'audit [mod]', summary: '', flags: [], examples: [], run: async () => 2 }
