/** The actions that a Button may name, by context. Each was offered to Claude Code, and accepted. */
const ACTIONS: Record<string, string> = {
  app: 'redraw toggleTodos toggleTranscript toggleBrief toggleTerminal openArtifact toggleReplTab toggleDiffNoiseFilter toggleDiffPreSession cycleDiffBase diffFileListUp diffFileListDown',
  history: 'search previous next',
  chat: 'cancel clearInput clearScreen killAgents cycleMode modelPicker fastMode thinkingToggle workflowKeywordToggle submit queueSubmit sendNow newline undo externalEditor stash imagePaste decreaseEffort increaseEffort',
  autocomplete: 'previous next accept dismiss',
  confirm: 'previous next cycleMode yes no nextField previousField toggle',
  permission: 'toggleDebug',
  tabs: 'previous next',
  transcript: 'toggleShowAll',
  historySearch: 'next accept execute cycleScope',
  task: 'background',
  theme: 'toggleSyntaxHighlighting editCustom',
  help: 'dismiss',
  attachments: 'exit previous next remove',
  footer: 'previous next dismiss up down openSelected clearSelection close',
  diff: 'dismiss previousSource nextSource previousFile nextFile back',
  modelPicker: 'decreaseEffort increaseEffort thisSessionOnly',
  select: 'previous next cancel accept pageUp pageDown first last',
  plugin: 'toggle install favorite',
  settings: 'search retry periodDay periodWeek sortByTokens',
  voice: 'pushToTalk',
  scroll: 'top bottom pageUp pageDown lineUp lineDown halfPageUp fullPageUp fullPageDown',
  selection: 'copy clear extendLeft extendRight extendUp extendDown extendLineStart extendLineEnd',
  abovePrompt: 'previous next toggle focus press leave highlightNext highlightPrevious',
  pane: 'previous next close top bottom pageUp pageDown scrollUp scrollDown grow shrink',
  effortSlider: 'decreaseEffort increaseEffort thisSessionOnly toggleUltracode',
  agents: 'switchView togglePin find rename nextGroup previousGroup setGroup',
  strip: 'previous next toggle new',
}

export const KEYBINDING_ACTIONS = Object.entries(ACTIONS).flatMap(([context, names]) =>
  names.split(' ').map(name => `${context}:${name}`),
)
