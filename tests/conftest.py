from boardproof.proofs.jobs import collect_seldom

collect_seldom()
