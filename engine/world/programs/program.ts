import type { Command } from '../calls/granted-process.ts'

export type Printed = { stdout?: string; stderr?: string; exitCode?: number }
/** A program that the world imitates. Undefined when it has no answer for this command line. */
export type Imitation = (command: Command) => Printed | undefined
