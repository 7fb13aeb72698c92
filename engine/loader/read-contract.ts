import { Problem } from '../protocol/problem.ts'
import { readSource, type SourceFile } from './source-file.ts'
import { nameOf, stringOf, type Node, type NodeOf } from './syntax.ts'

/** What the `.d.ts` file that a manifest names as `types` adds to `claude-code`. State is named `plugin.key`. */
export type Contract = { nouns: string[]; state: string[] }

const TYPES = ['TSTypeAliasDeclaration', 'TSInterfaceDeclaration']
const REACHES_OUT = /^\s*\/\/\/\s*<reference|^(?!\s*(?:\/\/|\/?\*)).*\bimport\(/m

function membersOf(members: Node[]): { name: string; type?: Node }[] {
  return members.flatMap(member => {
    if (member.type !== 'TSPropertySignature' && member.type !== 'TSMethodSignature') return []
    const name = nameOf(member.key) ?? stringOf(member.key)
    const type = member.type === 'TSPropertySignature' ? member.typeAnnotation?.typeAnnotation : undefined
    return name === undefined ? [] : [{ name, type }]
  })
}

/** Keys count only in braces that open the type: a named type is not looked up. */
function keysOf(type: Node | undefined): string[] {
  if (type?.type === 'TSIntersectionType') return keysOf(type.types[0])
  return type?.type === 'TSTypeLiteral' ? membersOf(type.members).map(({ name }) => name) : []
}

const isEngineModule = (node: Node): node is NodeOf<'TSModuleDeclaration'> =>
  node.type === 'TSModuleDeclaration' && stringOf(node.id) === 'claude-code'

/** Other plugins are typed against a contract, so it must stand alone. Throws where it does not. */
function checkContract(source: SourceFile): void {
  const belongs = (node: Node) =>
    node.type === 'EmptyStatement' ||
    isEngineModule(node) ||
    (node.type === 'ExportNamedDeclaration' && TYPES.includes(node.declaration?.type ?? ''))
  const start = REACHES_OUT.exec(source.text)?.index ?? source.program.body.find(node => !belongs(node))?.start
  if (start === undefined) return
  throw new Problem('The types contract may hold only exported types and declare module "claude-code".', {
    place: source.placeOf({ start }),
    fix: 'Export each type, and take out imports and values. Inside the module, its own types need no import.',
  })
}

export function readContract(file: string): Contract {
  const source = readSource(file)
  checkContract(source)
  const declared = source.program.body.flatMap((node): Node[] => (isEngineModule(node) && node.body?.body) || [])
  const added = (name: string) =>
    declared
      .map(node => (node.type === 'ExportNamedDeclaration' && node.declaration) || node)
      .flatMap(node =>
        node.type === 'TSInterfaceDeclaration' && node.id.name === name ? membersOf(node.body.body) : [],
      )
  return {
    nouns: added('EngineInterface').map(({ name }) => name),
    state: added('PluginState').flatMap(({ name: plugin, type }) => keysOf(type).map(key => `${plugin}.${key}`)),
  }
}
