import { HOME } from '../setting.ts'

/** What a home folder's owner becomes: the same person as in a mod's world. */
const STAND_IN = HOME.slice(HOME.lastIndexOf('/') + 1)

const SLASH = String.raw`(?:\\{0,16}/|\\{1,16}|%2F|%5C)`
const NAME = String.raw`[\p{L}\p{N}_](?:[\p{L}\p{N}_.@-]*[\p{L}\p{N}_])?`
/** `src/home/page.ts` is nobody's home, so a path has to start here: after a gap, a colour code or a flag. */
const START = String.raw`(?<=^|[^\w.~)\]}-]|\\[nrt]|\[[\d;]{0,20}m|\s-\w|%\w\w|/(?:var|export|usr|Data|[a-z]))`
const SHARED = String.raw`(?!(?:Shared|Public|Default|linuxbrew)\b)`

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')

/** Each of these matches a folder of homes, and then the owner's name. */
const ANY_HOME = [
  new RegExp(String.raw`(\b[A-Za-z]:${SLASH}[Uu]sers${SLASH})${SHARED}(${NAME}(?: ${NAME}(?=\\))?)`, 'gu'),
  new RegExp(String.raw`(?=[\\/%])${START}(${SLASH}(?:home|Users)${SLASH})${SHARED}(${NAME})`, 'gu'),
]
const ROOT_HOME = new RegExp(String.raw`(?=/root)${START}(?<!<)/root(?![\w.-])`, 'g')
const MAC_HOME = new RegExp(String.raw`(?<![A-Za-z]:|/[a-z])/Users/${STAND_IN}(?![\w.-])`, 'g')
const OWNER = /(?:^|[\\/])(?:home|Users)[\\/]([^\\/]+)/

/**
 * Makes a function that takes the owner out of each home path. The owners of `known` folders are found in more forms:
 * with a space in the name, in the middle of a path, and in the `-Users-name-project` of Claude Code's own folders.
 */
export function homeReplacer(known: { cwd?: string; home: string }, note: (owner: string) => void) {
  const owners = [known.cwd, known.home].flatMap(path => OWNER.exec(path ?? '')?.[1] ?? [])
  const patterns = owners.flatMap(owner => [
    new RegExp(String.raw`((?:home|Users)${SLASH})(${escaped(owner)})(?![\p{L}\p{N}_]|[.-][\p{L}\p{N}])`, 'gu'),
    new RegExp(String.raw`(-(?:home|Users)-)(${owner.replace(/[^A-Za-z\d]/g, '-')})(?![A-Za-z\d])`, 'g'),
  ])
  const isElsewhere = !OWNER.test(known.home) && /[\\/].+[\\/]./.test(known.home)
  const wholeHomes = [ROOT_HOME, ...(isElsewhere ? [new RegExp(String.raw`${escaped(known.home)}(?![\w-])`, 'g')] : [])]

  function renameOwner(path: string, folder: string, owner: string): string {
    if (owner === STAND_IN) return path
    note(owner)
    return folder + STAND_IN
  }
  function renameHome(home: string): string {
    note(home)
    return HOME
  }
  return (text: string): string => {
    const moved = wholeHomes.reduce((result, pattern) => result.replace(pattern, renameHome), text)
    if (!/home|users/i.test(moved)) return moved
    const renamed = [...patterns, ...ANY_HOME].reduce((result, pattern) => result.replace(pattern, renameOwner), moved)
    // A Mac's home becomes the world's, so that `~` in a replay is where the recording's files are.
    return renamed.replace(MAC_HOME, HOME)
  }
}
