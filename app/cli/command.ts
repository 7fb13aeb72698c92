export type Flags = Record<string, unknown>

/** One command of the CLI. `run` imports its work lazily, so that no command pays for another's libraries. */
export type Command = {
  /** Such as `snap [mod]`. Here and in `flags`, `<name>` is required and `[name]` optional. */
  usage: string
  summary: string
  flags: [flag: string, description: string][]
  examples: string[]
  /** Resolves with the exit code, or throws a `Problem`. `--no-open` arrives as `noOpen: true`; values are strings. */
  run(args: (string | undefined)[], flags: Flags): Promise<number>
}
