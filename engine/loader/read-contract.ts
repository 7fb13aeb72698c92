import { Problem } from '../protocol/problem.ts'
import { readSource } from './source-file.ts'
import { nameOf, stringOf, type Node } from './syntax.ts'

/** What the `.d.ts` file that a manifest names as `types` adds to `claude-code`. State is named `plugin.key`. */
export type Contract = { nouns: string[]; state: string[] }

const TYPES_ONLY = ['TSTypeAliasDeclaration', 'TSInterfaceDeclaration', 'TSModuleDeclaration', 'EmptyStatement']

function membersOf(members: Node[]): { name: string; type?: Node }[] {
  return members.flatMap(member => {
    if (member.type !== 'TSPropertySignature' && member.type !== 'TSMethodSignature') return []
    const name = nameOf(member.key) ?? stringOf(member.key)
    const type = member.type === 'TSPropertySignature' ? member.typeAnnotation?.typeAnnotation : undefined
    return name === undefined ? [] : [{ name, type }]
  })
}

export function readContract(file: string): Contract {
  const source = readSource(file)
  const declared: Node[] = []
  for (const statement of source.program.body) {
    const isExport = statement.type === 'ExportNamedDeclaration' && !statement.source
    const node = isExport ? statement.declaration : statement
    if (node && !TYPES_ONLY.includes(node.type)) {
      throw new Problem('The types contract must stand alone, and hold only types.', {
        place: source.placeOf(statement),
        fix: 'Take out imports and values. Inside declare module "claude-code", its types need no import.',
      })
    }
    if (node?.type === 'TSModuleDeclaration' && stringOf(node.id) === 'claude-code')
      declared.push(...(node.body?.body ?? []))
  }
  const added = (name: string) =>
    declared
      .map(node => (node.type === 'ExportNamedDeclaration' && node.declaration) || node)
      .flatMap(node =>
        node.type === 'TSInterfaceDeclaration' && node.id.name === name ? membersOf(node.body.body) : [],
      )
  return {
    nouns: added('EngineInterface').map(({ name }) => name),
    // Keys count only where they are written in place: a named type is not looked up.
    state: added('PluginState').flatMap(({ name: plugin, type }) =>
      type?.type === 'TSTypeLiteral' ? membersOf(type.members).map(({ name }) => `${plugin}.${name}`) : [],
    ),
  }
}
