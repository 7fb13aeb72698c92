/** A program's arguments, read loosely: enough to tell which output is wanted. */
export class CommandLine {
  readonly options: string[]
  /** What is not an option, before any `--`. */
  readonly words: string[]
  /** What follows `--`. */
  readonly paths: string[]

  /** `valued`: the options whose value is the next argument. */
  constructor(args: string[], valued: string[] = []) {
    const end = args.includes('--') ? args.indexOf('--') : args.length
    const joined = args.slice(0, end).flatMap((arg, index) => {
      if (valued.includes(args[index - 1] ?? '')) return []
      return valued.includes(arg) ? `${arg}=${args[index + 1] ?? ''}` : arg
    })
    this.options = joined.filter(arg => arg.startsWith('-'))
    this.words = joined.filter(arg => !arg.startsWith('-'))
    this.paths = args.slice(end + 1)
  }

  /** Whether any of these options is given. A one-letter one is also found in a cluster, such as `-sb`. */
  has(...names: string[]): boolean {
    const isIn = (option: string, name: string): boolean =>
      option === name ||
      option.startsWith(`${name}=`) ||
      (name.length === 2 && /^-[a-zA-Z]+$/.test(option) && option.includes(name.slice(1)))
    return names.some(name => this.options.some(option => isIn(option, name)))
  }

  value(...names: string[]): string | undefined {
    const option = this.options.find(given => names.some(name => given.startsWith(`${name}=`)))
    return option?.slice(option.indexOf('=') + 1)
  }
}

export const printLines = (lines: string[], end = '\n'): string => lines.map(line => line + end).join('')
