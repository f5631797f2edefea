// scripts/lint installs these packages in build/npm/lint, and puts that on
// NODE_PATH.

'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    // Node 18 has no later syntax.
    languageOptions : {ecmaVersion : 2022, globals : globals.node},
    rules : {
      'eqeqeq' : 'error',
      'no-shadow' : 'error',
      'no-var' : 'error',
      'prefer-const' : 'error',
      'strict' : 'error',
    },
  },
  {files : ['**/*.browser.mjs'], languageOptions : {globals : globals.browser}},
];
