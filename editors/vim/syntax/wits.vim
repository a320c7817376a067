" The rule files of Wits. Written by editors/write_grammars.py.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'wits'

syntax iskeyword 33,35-37,39,42-58,60-123,125,128-255
syntax sync fromstart

syntax match witsIdentifier /\<\$\=?\k*/
syntax match witsNumber /\<[-+]\=\(\d\+\.\=\d*\|\.\d\+\)\([eE][-+]\=\d\+\)\=\>/
syntax match witsSpecial /\<:\k\+/
syntax match witsOperator /[&|~]/
syntax match witsComment /;.*/ contains=@Spell
syntax region witsString start=/"/ skip=/\\./ end=/"/ contains=@Spell
syntax keyword witsConstant TRUE FALSE nil crlf
syntax keyword witsKeyword => <- then else

syntax match witsOpening /(/ skipwhite skipempty nextgroup=witsDefineHead,witsStatementHead,witsDebugHead,witsOperatorHead,witsTypeHead,witsFunctionHead
syntax keyword witsDefineHead contained defaccept defaction defbelief defbid defclass defconflict defcontroller defevent deffacts deffunction deffuzzy defgeneric defglobal defgoal definstances defmessage-handler defmethod defmodule defplan defquery defrule deftemplate deftest deftrait use
syntax keyword witsStatementHead contained abandon achieve adopt any-factp ask assert auction bag bind break delayed-do-for-all-facts delegate do do-for-all-facts do-for-fact duplicate fail finally find-all-facts find-fact foreach funcall holds if improvise in in-all inp join leave loop-for-count members-of migrate modify nearby node-name not offer out parallel plan-for position progn progn$ propose providers race rd rd-all rd-count rdp region remove-space request request-when retract return send-acl sort speak-for speaker-of step-down subscribe switch tell tell-as try unsubscribe untell untell-as unwatch-providers wait wait-until watch-providers while withdraw within
syntax keyword witsDebugHead contained approve deny detail expect forbid on perceive receive
syntax keyword witsOperatorHead contained and declare exists forall logical or test
syntax keyword witsTypeHead contained achieved assumed at-start background bell claims cooldown cost deadline default defuzzify desirability drop duration during effects entrenchment falling for forget-after gaussian key layer maintain moves multislot needs operators output pi points public range repeat resume rising rollback rule s salience sensed set shown sigmoid slot timeout trapezoid triangle uses when z
syntax keyword witsFunctionHead contained age-of best-bid best-set degree despawn dna failure-reason index kind members now printout requester score self source-of spawn stop-run

highlight default link witsIdentifier Identifier
highlight default link witsNumber Number
highlight default link witsSpecial Special
highlight default link witsOperator Operator
highlight default link witsComment Comment
highlight default link witsString String
highlight default link witsConstant Constant
highlight default link witsKeyword Keyword
highlight default link witsDefineHead Define
highlight default link witsStatementHead Statement
highlight default link witsDebugHead Debug
highlight default link witsOperatorHead Operator
highlight default link witsTypeHead Type
highlight default link witsFunctionHead Function
