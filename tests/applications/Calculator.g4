grammar Calculator;

program: (NAME '=' expression ';')* EOF;
expression
  : <assoc=right> expression '^' expression # power
  | expression ('*' | '/') expression       # product
  | expression ('+' | '-') expression       # sum
  | '(' expression ')'                      # group
  | (NAME | NUMBER)                         # atom
  ;

NAME: [a-z]+;
NUMBER: [0-9]+ ('.' [0-9]+)?;
SPACE: [ \t\r\n]+ -> skip;
