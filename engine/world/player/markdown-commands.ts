import { resolveFixturePath } from '../files/create-files.ts'
import type { FileTree } from '../files/file-tree.ts'
import { type Setting, shownRoot } from '../setting.ts'

export type ListedCommand = { name: string; description?: string; source: string; plugin?: string }

const PLACES = [
  { folder: 'skills', pattern: /^([^/]+)\/SKILL\.md$/, fileOf: (name: string) => `${name}/SKILL.md` },
  { folder: 'commands', pattern: /^(.+)\.md$/, fileOf: (name: string) => `${name}.md` },
]

/** The `description` of its front matter, or else its first line. */
function descriptionOf(text: string): string {
  const [, front = '', body = ''] = /^\ufeff?(?:---\r?\n(.*?)\n---)?(.*)$/s.exec(text) ?? []
  return /^description:\s*(["']?)(.*?)\1\s*$/m.exec(front)?.[2] ?? /^[#\s]*(.*)/.exec(body)?.[1] ?? ''
}

/** The commands and skills that are written in Markdown: the project's, the person's and the mods' own. */
export function markdownCommands({ cwd, options }: Setting, files: FileTree) {
  const people = ['.claude', '~/.claude'].map(folder => resolveFixturePath(cwd, folder))
  const isIn = (root: string, name: string): boolean =>
    PLACES.some(({ folder, fileOf }) => files.find(`${root}/${folder}/${fileOf(name)}`))

  function listIn(root: string): { name: string; description: string }[] {
    return PLACES.flatMap(({ folder, pattern }) => {
      const top = `${root}/${folder}`
      try {
        return files
          .walk(top)
          .sort()
          .flatMap(path => {
            const name = pattern.exec(path.slice(top.length + 1))?.[1]?.replaceAll('/', ':')
            return name ? { name, description: descriptionOf(files.text(path) ?? '') } : []
          })
      } catch {
        // The folder is not there, or a recording never looked in it.
        return []
      }
    })
  }

  return {
    isPersons: (name: string): boolean => people.some(root => isIn(root, name)),
    isOf: (plugin: string, name: string): boolean => isIn(shownRoot({ name: plugin }), name),
    list: (): ListedCommand[] => [
      ...people.flatMap(listIn).map(command => ({ ...command, source: 'user' })),
      ...options.mods.flatMap(({ name: plugin }) =>
        listIn(shownRoot({ name: plugin })).map(one => ({
          ...one,
          name: `${plugin}:${one.name}`,
          source: 'plugin',
          plugin,
        })),
      ),
    ],
  }
}
