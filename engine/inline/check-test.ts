import * as v from 'valibot'
import type { InlineInput, InlineTest } from '../protocol/inline-test.ts'
import { Problem } from '../protocol/problem.ts'
import { explain, type FieldPath, type Locate } from '../schema/explain.ts'
import { UNKNOWN_FIELD } from '../schema/parts.ts'
import { fieldsOf } from '../protocol/fields.ts'
import { isDrawing, subjectOf } from './subject-of.ts'
import { testSchema } from './test-schema.ts'

type Mistake = { path: FieldPath; says: string; fix: string; isMade(test: InlineTest, input: InlineInput): unknown }

const onlyWith = (field: keyof InlineTest, partner: string, hasPartner: (test: InlineTest) => boolean): Mistake => ({
  path: [field],
  says: `has ${field}, which means nothing without ${partner}`,
  fix: `Remove ${field}.`,
  isMade: test => test[field] !== undefined && !hasPartner(test),
})

const judgesReplay = (test: InlineTest): boolean => test.replay !== undefined && !isDrawing(test)

/** Fields that are each right and wrong together. A field that went unchecked would make a test that cannot fail. */
const MISTAKES: Mistake[] = [
  onlyWith('explicit', "expect: 'allow'", ({ expect }) => expect === 'allow'),
  onlyWith('fields', "expect: 'rewrite'", ({ expect }) => expect === 'rewrite'),
  onlyWith('surface', "expect: 'draws' or 'refused'", isDrawing),
  onlyWith('pattern', 'a message, and an allow has none', ({ expect }) => expect !== 'allow'),
  ...(['events', 'only', 'at'] as const).map(field =>
    onlyWith(field, 'a replay whose events are judged', judgesReplay),
  ),
  {
    path: [],
    says: 'has nothing for the mod to hear',
    fix: 'Give its input a command, file, tool, prompt, event or transcript, or give it a replay.',
    isMade: (test, input) => !isDrawing(test) && test.replay === undefined && !subjectOf(input),
  },
  {
    path: ['replay'],
    says: 'has both a replay and an event or transcript of its own',
    fix: 'To play a recording before a call, name it in input.transcript.',
    isMade: (test, input) => judgesReplay(test) && (subjectOf(input) ?? test.story?.transcript),
  },
  {
    path: ['input', 'input'],
    says: 'has an input for an event, and no event',
    fix: "Name the event, or put a tool's arguments in toolInput.",
    isMade: (_, { event, input }) => input && event === undefined,
  },
  {
    path: ['input', 'error'],
    says: 'gives its call both an output and an error',
    fix: 'Remove one of the two.',
    isMade: (_, { output, error }) => output !== undefined && error !== undefined,
  },
  {
    path: ['input', 'file', 'home'],
    says: 'puts a file with no name in the home folder',
    fix: 'Give the file a name.',
    isMade: (_, { file }) => fieldsOf(file).home && fieldsOf(file).name === undefined,
  },
  {
    path: ['input', 'file', 'size'],
    says: 'gives its file both a size and content',
    fix: 'Remove one of the two.',
    isMade: (_, { file }) => fieldsOf(file).size !== undefined && fieldsOf(file).content !== undefined,
  },
  {
    path: ['input', 'command'],
    says: 'has {file} in its command, and no file',
    fix: 'Add a file, such as { size: 2048 }.',
    isMade: (_, { command, file }) => /(?<![${])\{file\}/.test(command ?? '') && file === undefined,
  },
]

/** Throws a `Problem` at the first mistake. The test's story is checked as it is played. */
export function checkTest(data: unknown, locate: Locate): InlineTest {
  const { issues } = v.safeParse(testSchema, data)
  if (issues) {
    const issue = issues.find(({ message }) => message.startsWith(UNKNOWN_FIELD)) ?? issues[0]
    throw explain(issue, 'This test', locate, 'inline-tests')
  }
  const test = data as InlineTest
  const mistake = MISTAKES.find(({ isMade }) => isMade(test, test.input ?? {}))
  if (mistake) throw new Problem(`This test ${mistake.says}.`, { place: locate(mistake.path), fix: mistake.fix })
  return test
}
