export type Permission = 'process' | 'net' | 'write'

/** What the user lets a mod reach. One object serves all of a mod's sessions, so that a real effect happens once. */
export type Grants = {
  cwd?: string
  allow: Permission[]
  /** Results of granted effects, which other surfaces and replays get in place of a second run. */
  recorded: Map<string, Promise<unknown>>
  /** Read at each call. While true, a call gets its recorded result or is treated as not granted: nothing new is run. */
  isReplaying?: boolean
  /** Told of each real path that a mod reads, lists or looks for, in its own folder or in `cwd`, but for those it changed. */
  onRead?(realPath: string): void
}
