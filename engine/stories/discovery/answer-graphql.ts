import { parse, valueFromASTUntyped, type ValueNode } from '@0no-co/graphql.web'
import { type Fields, fieldsOf, isFields } from '../../protocol/fields.ts'
import { noAnswer, rowOf } from '../../world/programs/program.ts'

type Name = { value: string }
/** An operation, a fragment, a use of one, or a field. The parser's own types cannot tell these apart. */
type Part = {
  kind: string
  name?: Name
  alias?: Name
  arguments?: { name: Name; value: ValueNode }[]
  typeCondition?: { name: Name }
  selectionSet?: { selections: Part[] }
}

const MAX_FRAGMENT_DEPTH = 8

/** A list as GitHub pages it. */
function connection(all: unknown[], { first, last }: Fields): Fields {
  const nodes =
    typeof last === 'number' ? all.slice(-last) : all.slice(0, typeof first === 'number' ? first : undefined)
  return {
    nodes,
    edges: nodes.map(node => ({ node })),
    totalCount: all.length,
    issueCount: all.length,
    pageInfo: { hasNextPage: false, hasPreviousPage: false, startCursor: null, endCursor: null },
  }
}

function definitionsOf(query: string): Part[] {
  try {
    return parse(query).definitions as Part[]
  } catch {
    return noAnswer()
  }
}

/**
 * The part of `root` that a query selects. A list there is a connection, and a function gets the field's arguments.
 * A field that is not there has no answer, since a mod would take its absence for GitHub's word.
 */
export function answerGraphql(query: string, variables: Fields, root: Fields): Fields {
  const definitions = definitionsOf(query)

  function fieldsIn({ selectionSet }: Part, type: unknown, depth = 0): Part[] {
    return (selectionSet?.selections ?? []).flatMap(part => {
      if (part.kind === 'Field') return part
      const fragment = part.selectionSet
        ? part
        : definitions.find(each => each.typeCondition && each.name?.value === part.name?.value)
      if (!fragment || depth > MAX_FRAGMENT_DEPTH) noAnswer()
      return (fragment.typeCondition?.name.value ?? type) === type ? fieldsIn(fragment, type, depth + 1) : []
    })
  }

  function select(value: unknown, part: Part): unknown {
    if (!part.selectionSet || value === null) return value
    if (Array.isArray(value)) return value.map(item => select(item, part))
    const record = isFields(value) ? value : noAnswer()
    return Object.fromEntries(
      fieldsIn(part, record.__typename).map(field => {
        const args = Object.fromEntries(
          (field.arguments ?? []).map(each => [each.name.value, valueFromASTUntyped(each.value, variables)]),
        )
        const held = rowOf(record, field.name?.value)
        const found: unknown = typeof held === 'function' ? held(args) : held
        const isPaged = Array.isArray(found) && !('totalCount' in record)
        return [(field.alias ?? field.name)?.value, select(isPaged ? connection(found, args) : found, field)]
      }),
    )
  }

  return fieldsOf(select(root, definitions.find(({ kind }) => kind === 'OperationDefinition') ?? noAnswer()))
}
