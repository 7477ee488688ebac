From Coq Require Import Bool ZArith Lia ZifyBool.
Open Scope bool_scope.
Open Scope Z_scope.

(* Takes the goal and the hypotheses apart as far as that needs no choice. *)
Ltac take_apart :=
  repeat match goal with
  | H : _ /\ _ |- _ => destruct H
  | H : exists _, _ |- _ => destruct H
  | |- _ /\ _ => split
  | |- _ <-> _ => split
  | |- ~ _ => intro
  | |- _ => progress intros
  end.

Ltac has_quantifier P :=
  lazymatch P with
  | forall _ : Z, _ => idtac
  | exists _, _ => idtac
  | ~ ?A => has_quantifier A
  | ?A -> ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A /\ ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A \/ ?B => first [ has_quantifier A | has_quantifier B ]
  | ?A <-> ?B => first [ has_quantifier A | has_quantifier B ]
  end.

(* Splits on whether P holds. *)
Ltac by_cases P :=
  match goal with
  | D : forall Q, ?decide Q = true <-> Q |- _ =>
    let E := fresh in
    destruct (decide P) eqn:E;
    [ apply -> D in E | assert (~ P) by (intro; assert (decide P = true) by (apply <- D; assumption); congruence); clear E ]
  end.

(* Runs a tactic without the hypotheses that have an `if` or a quantifier under an implication. *)
Ltac plainly finish :=
  repeat match goal with
  | H : ?A -> ?B |- _ => first [ has_quantifier (A -> B) | lazymatch B with context [ if _ then _ else _ ] => idtac end ]; clear H
  end;
  finish.

(* Brings quantifiers to the top. An implication is kept only if its premise is evident. *)
Ltac expose :=
  take_apart;
  repeat match goal with H : ?A, _ : ?A |- _ => has_quantifier A; clear H end;
  try match goal with
  | |- ?A \/ ?B => has_quantifier (A \/ B); by_cases A; [ left; assumption | right ]; try plainly ltac:(lia); expose
  | H : ?A <-> ?B |- _ => has_quantifier (A <-> B); destruct H; expose
  | H : ~ (forall k : Z, @?P k) |- _ =>
    by_cases (exists k, ~ P k);
    [ clear H | destruct H; let k := fresh "k" in intro k; by_cases (P k); [ assumption | exfalso; eauto ] ];
    expose
  | H : ~ (exists k : Z, @?P k) |- _ => assert (forall k, ~ P k) by (intros ? ?; apply H; eauto); clear H; expose
  | H : ?A -> ?B |- _ =>
    has_quantifier (A -> B);
    try (assert B by (apply H; first [ assumption | plainly ltac:(lia) ])); clear H; expose
  | H : ?A \/ ?B |- _ => has_quantifier (A \/ B); destruct H; try plainly ltac:(lia); expose
  end.

Inductive noted {T : Type} (x : T) : Prop := note.

Ltac remember_once x :=
  lazymatch goal with _ : noted x |- _ => fail | _ => pose proof (note x) end.

(* Notes each index at which a list is read: the last of a symbol's two or more arguments. *)
Ltac note_indexes :=
  let rec symbol g := lazymatch g with ?h _ => symbol h | _ => is_var g end in
  let index f i := (symbol f; lazymatch type of i with Z => remember_once i end) in
  repeat match goal with
  | |- context [ ?f _ ?i ] => index f i
  | _ : context [ ?f _ ?i ] |- _ => index f i
  end.

(* Uses each universal hypothesis at each index. *)
Ltac instantiate_all :=
  repeat match goal with
  | H : forall _ : Z, _ |- _ =>
    repeat match goal with
    | _ : @noted Z ?i |- _ => remember_once (i, H); pose proof (H i)
    end;
    repeat match goal with N : noted (_, H) |- _ => clear N end;
    clear H
  end.

Ltac arithmetic := Z.div_mod_to_equations; lia.

(* Splits on the innermost condition of an `if` in P. *)
Ltac split_condition P :=
  lazymatch P with
  | context [ if ?c then _ else _ ] => first [ split_condition c | destruct c eqn:? ]
  end.

Inductive aside (P : Prop) : Prop := set_aside : P -> aside P.

(* lia multiplies out its disjunctions. So settle those that the plain hypotheses decide, and keep few others. *)
Ltac propagate :=
  let tidy := repeat match goal with
    | H : _ /\ _ |- _ => destruct H
    | H : ?A -> ?B |- _ => apply (set_aside (A -> B)) in H
    | H : ?A \/ ?B |- _ => apply (set_aside (A \/ B)) in H
    end in
  tidy;
  repeat match goal with
  | H : aside (?A -> ?B) |- _ =>
    first [ assert B by (destruct H as [H]; apply H; clear H; lia) | assert_succeeds (assert (A -> B) by lia) ]; clear H; tidy
  | H : aside (?A \/ ?B) |- _ =>
    first [ assert B by (destruct H as [H]; lia) | assert A by (destruct H as [H]; lia) ]; clear H; tidy
  end;
  do 6 try match reverse goal with H : aside _ |- _ => destruct H as [H] end;
  repeat match goal with H : aside _ |- _ => clear H end.

Ltac split_conditions :=
  propagate;
  first
    [ arithmetic
    | match goal with
      | |- ?P => split_condition P
      | _ : ?P |- _ => split_condition P
      end;
      split_conditions ].

(* lia does not know that a list has equal items at equal indexes, so try those cases one by one. *)
Ltac compare_indexes :=
  first
    [ solve [ split_conditions ]
    | match goal with
      | _ : @noted Z ?j |- context [ ?f ?i ] =>
        lazymatch goal with _ : @noted Z i |- _ => assert_fails constr_eq i j end;
        remember_once (i, j);
        let E := fresh in destruct (Z.eq_dec i j) as [E | E]; [ rewrite E in *; solve [ split_conditions ] | ]
      end;
      compare_indexes ].

Ltac guess_witnesses :=
  lazymatch goal with
  | |- exists _ : Z, _ => match goal with _ : @noted Z ?i |- _ => exists i; solve [ guess_witnesses ] end
  | _ => compare_indexes
  end.

Ltac with_instances := note_indexes; instantiate_all; guess_witnesses.

(* Proves a statement with no help, if it can. Written proofs may use it too. *)
Ltac axbuild :=
  cbv beta zeta; take_apart;
  first
    [ assumption
    | solve [ plainly ltac:(arithmetic) ]
    | solve [ plainly ltac:(Z.div_mod_to_equations; nia) ]
    | solve [ repeat (lazymatch goal with |- ?P => split_condition P end; try plainly ltac:(lia)); expose; with_instances ]
    | fail 1 "no automatic proof was found" ].
