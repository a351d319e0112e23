topics:
  td_learning: Temporal-difference updates
  q_learning: Q-learning
  sarsa: SARSA
  epsilon_greedy: ε-greedy policies
  expected_sarsa: Expected SARSA
  calibration: What a table's numbers mean

questions:
  what-bootstrapping-is:
    topic: td_learning
    ask: TD(0) is said to bootstrap. What does that mean?
    mistakes: [reward-missing]
    right:
      choice: Its target uses its own estimate of the next state.
      why: One real reward is joined to a guess about the rest, so it can learn after every step.
    wrong:
      - choice: It resamples past episodes to measure its own uncertainty.
        why: That is the statistician's bootstrap. TD(0) uses each step once, as it happens.
      - choice: It waits for the episode's return before it updates.
        why: That is Monte Carlo learning. TD(0) puts an estimate in place of the wait.
      - choice: It starts from a table learned on an easier task.
        why: The table may start anywhere. The word is about what goes into the target.

  terminated-or-truncated:
    topic: td_learning
    ask: A time limit cuts an episode off, in a state that is not terminal. What is that step's target?
    mistakes: [terminal-ignored, terminal-inverted, terminal-drops-reward, truncation-as-terminal]
    right:
      choice: The reward plus the discounted value of the next state.
      why: The clock stopped the episode, but the state still has a future. Only termination drops it.
    wrong:
      - choice: The reward alone, since the episode is over.
        why: That is right on termination. Here it teaches that a good state is sometimes worth nothing.
      - choice: Zero, since the goal was not reached in time.
        why: The step's reward was really earned, and counts however an episode ends.
      - choice: There is none, since an unfinished step cannot be learned from.
        why: The step itself is complete. It has a reward and a next state like any other.

  what-gamma-discounts:
    topic: td_learning
    ask: In a one-step target, what does γ multiply, and why?
    mistakes: [gamma-missing, gamma-on-reward, gamma-hard-coded]
    right:
      choice: The next state's value, whose rewards all come a step later.
      why: The reward arrives now and counts in full. All that follows is one step further off.
    wrong:
      - choice: The reward, which is only a noisy sample of its mean.
        why: Noise is the step size's business. γ belongs to the problem, and says how time counts.
      - choice: Both the reward and the next state's value, so that the sum stays finite.
        why: The sum is finite anyway. Discounting the reward too would scale every value by γ.
      - choice: The old value, so that stale experience is slowly forgotten.
        why: Old experience fades by 1 − α at each update. That is not part of the target.

  why-max-is-off-policy:
    topic: q_learning
    ask: Why does the max in its target make Q-learning off-policy?
    mistakes: [sarsa-uses-max, q-learning-uses-next-action, expected-uses-max]
    model_answer: >
      The max values the next state as if the agent will act greedily there, whichever action it
      really goes on to take. So the table learns about the greedy policy, while the data may come
      from another, such as an ε-greedy one. The behaviour decides only which pairs are updated and
      how often, not what their values tend to.
    key_points:
      - The max is the next state's value under the greedy policy.
      - The action that is really taken next plays no part in the target.
      - So the policy that is learned about can differ from the one that collects the data.
    right:
      choice: It values the greedy next action, whichever one is taken.
      why: The target describes the greedy policy, while the data may come from any policy that explores.
    wrong:
      - choice: It forces the agent to take the greedy action on its next step.
        why: The max is only in the target. The agent goes on acting by its behaviour policy.
      - choice: It lets the agent learn from a stored dataset, with no environment.
        why: That is offline learning. Q-learning is off-policy even while it interacts.
      - choice: It picks out lucky estimates, and so biases the values upwards.
        why: It does, but that is maximization bias. Double Q-learning curbs it and is still off-policy.

  all-values-negative:
    topic: q_learning
    ask: The next state's row is [−7, −2, −5]. What does Q-learning take as that state's value?
    mistakes: [argmax-as-value, max-floored-at-zero, plain-mean]
    right:
      choice: −2, the largest entry.
      why: The agent must take some action, and the best one is worth −2.
    wrong:
      - choice: 0, since no action is worth taking.
        why: Doing nothing is not on offer. A max that starts from 0 makes all costly states look alike.
      - choice: 1, which is the argmax.
        why: That names the best action. Its value is the entry at that place.
      - choice: About −4.7, the mean of the row.
        why: That is the value of acting uniformly at random, and Q-learning values acting greedily.

  random-play:
    topic: q_learning
    experiment: learn_from_random_play
    ask: >
      An agent plays 3,000 episodes of a small problem uniformly at random. Q-learning learns from
      those steps with a small step size. Where will its value of the start state end up?
    right:
      choice: Near V*, the value of the best policy.
      outcome: best
      why: Random play covers every pair, and the max values greedy play from the next step on.
    wrong:
      - choice: Near the value of playing at random.
        outcome: played
        why: SARSA would end there. Q-learning's target never looks at the action taken next.
      - choice: About halfway from random play to V*.
        outcome: between
        why: The behaviour sets how often each pair is updated, not the value that it tends to.

  which-data-drives-which-update:
    topic: sarsa
    ask: >
      You have a log of steps (s, a, r, s′, a′) from an old policy that tried everything. Which
      update can learn Q* from it?
    mistakes: [sarsa-uses-max]
    right:
      choice: Q-learning's, since r and s′ depend only on s and a.
      why: Given s and a, the environment alone makes the rest of the step. The max supplies the policy.
    wrong:
      - choice: SARSA's, since the log includes the next action a′.
        why: That a′ was the old policy's choice, so SARSA learns the old policy's values.
      - choice: Either, since the two share a fixed point.
        why: They share one only when the next action is the greedy one.
      - choice: Neither, unless each step is weighted by an importance ratio.
        why: A one-step max target samples no action from the old policy, so there is nothing to correct.

  sarsa-on-a-greedy-step:
    topic: sarsa
    ask: On which steps is SARSA's target the same as Q-learning's, given the same table?
    right:
      choice: Those after which the agent takes a greedy action, or terminates.
      why: The chosen next value is then the max, or there is no next value at all.
    wrong:
      - choice: Those on which the action being updated was itself a greedy one.
        why: That action says which entry moves. The targets differ by the action that comes after.
      - choice: Those on which the reward is zero.
        why: Both add the same reward. They differ in how they value the next state.
      - choice: None, as long as ε is above zero.
        why: An ε-greedy agent acts greedily on most steps, and on those the targets agree.

  greedy-share:
    topic: epsilon_greedy
    ask: With four actions, one clear best and ε = 0.2, how often does this course's ε-greedy policy take the best?
    mistakes: [explores-non-greedy-only, greedy-loses-its-share, epsilon-is-greedy-share]
    right:
      choice: 85% of the time.
      why: It exploits on 80% of steps, and a quarter of the exploring 20% land on it too.
    wrong:
      - choice: 80% of the time.
        why: An exploring step draws from all four actions, so it sometimes takes the best as well.
      - choice: 40% of the time.
        why: That swaps the shares. ε is the part that explores, and 1 − ε the part that exploits.
      - choice: 95% of the time.
        why: Each of the three other actions gets 5%, so together they take 15%.

  ties-in-a-new-table:
    topic: epsilon_greedy
    ask: A table starts at zero, and rewards are rare. Why does it matter how greedy ties are broken?
    mistakes: [ties-to-first, ties-each-full-share]
    right:
      choice: Taking the first makes early play one-sided.
      why: Every row is a tie until a reward is found. Sharing the ties makes that search a random walk.
    wrong:
      - choice: The max of a tied row depends on which action is picked.
        why: Tied actions have the same value, so the max is the same. It is the behaviour that changes.
      - choice: Q* has different values under different tie-breaks.
        why: Q* belongs to the problem. The tie-break changes how soon it is found.
      - choice: Each tied action needs the whole of 1 − ε to count as greedy.
        why: The probabilities would then sum to more than 1. The tied actions share it.

  how-expected-sarsa-differs:
    topic: expected_sarsa
    ask: How does Expected SARSA's target differ from SARSA's and from Q-learning's?
    mistakes: [expected-uses-max, plain-mean, weighted-then-averaged, not-summed]
    model_answer: >
      It values the next state by every action's value, weighted by a policy's probability of
      taking it. SARSA samples one action from that policy, so it has the same mean and more
      variance. Q-learning takes the max, which is Expected SARSA for a greedy policy. With the
      behaviour's own probabilities it is on-policy, and with any others it is off-policy.
    key_points:
      - It weights all the next actions by the policy's probabilities.
      - It has the mean of SARSA's target, without the noise of sampling the next action.
      - With a greedy policy it becomes Q-learning.
    right:
      choice: It weights each next action by the policy's chance of taking it.
      why: That is the mean of SARSA's sampled target. For a greedy policy it is Q-learning's max.
    wrong:
      - choice: It takes the mean of SARSA's target and Q-learning's target.
        why: It is no compromise between them. Each is a case of it, one sampled and one greedy.
      - choice: It averages over the next states too, using a model of the environment.
        why: It needs no model. The next state is still sampled, and only the action is averaged.
      - choice: It gives every action of the next state the same weight.
        why: That is right only for a uniform policy. The weights are the policy's own.

  what-noise-remains:
    topic: expected_sarsa
    ask: For a fixed table on slippery ice, which noise does Expected SARSA remove from SARSA's target?
    right:
      choice: That of drawing the next action.
      why: The policy is known, so its draw can be averaged exactly. The ice's draw cannot.
    wrong:
      - choice: That of where the agent slides to.
        why: Averaging over next states takes a model. The target still uses the one that occurred.
      - choice: That of the reward.
        why: The sampled reward enters both targets in the same way.
      - choice: All of it, since it is an expectation.
        why: It is an expectation over actions alone. The reward and the next state are still samples.

  what-q-learning-claims:
    topic: calibration
    ask: Q-learning has converged while behaving ε-greedily. What is the largest entry of the start state's row the value of?
    right:
      choice: Acting greedily from the start.
      why: It is V*. The exploring agent that learned it earns less, on FrozenLake about a third.
    wrong:
      - choice: Acting ε-greedily from the start.
        why: The max leaves exploration out of every target, so its cost appears nowhere in the table.
      - choice: One greedy step, then ε-greedy ones.
        why: That is the largest entry of SARSA's row.
      - choice: The luckiest episode seen so far.
        why: The max is over actions. Luck is averaged out, so an entry is an expected return.

  reading-sarsas-table:
    topic: calibration
    ask: SARSA has converged with a fixed ε. How do you read from its table what the behaviour earns from the start?
    mistakes: [expected-uses-max, plain-mean]
    right:
      choice: Weight the start's row by the ε-greedy probabilities.
      why: Each entry already counts later exploration. The weights count it on the first step too.
    wrong:
      - choice: Take the largest entry of the start's row.
        why: That assumes a greedy first step, so it claims a little too much.
      - choice: Take the plain mean of the start's row.
        why: That assumes a uniformly random first step, so it claims too little.
      - choice: Take the largest entry of the start's row, times 1 − ε.
        why: An exploring step does not earn zero. It earns the value of the action that it draws.

  weighting-does-not-repair:
    topic: calibration
    ask: >
      Read with ε-greedy weights, Q-learning's table on FrozenLake claims 0.178, and its behaviour
      earns about 0.06. Why do the weights not close the gap?
    right:
      choice: They count the cost of exploring on the first step alone.
      why: Every entry of the row still assumes greedy play from the second step on.
    wrong:
      - choice: The table needs more episodes to converge.
        why: The exact Q* shows the same gap. It answers another question, and answers it correctly.
      - choice: The max has inflated the entries with noise.
        why: That bias fades as the step size falls. This gap is there with no noise at all.
      - choice: The table is discounted, and the earnings are not.
        why: Both use the same γ. They are the values of two different policies.

  claim-and-earnings:
    topic: calibration
    experiment: explore_on_the_lake
    ask: >
      Take the exact Q* of slippery FrozenLake, where Q-learning ends up, and act on it with
      ε = 0.3. How much of the table's value of the start will the agent earn?
    right:
      choice: About a third of it.
      outcome: third
      why: The way is long, and each random step near a hole may end it. Q* counts none of that.
    wrong:
      - choice: About 70% of it.
        outcome: most
        why: The cost of exploring is paid on every step of a long episode, and not once.
      - choice: Nearly all of it.
        outcome: all
        why: The table is exact, but for the greedy policy. This agent follows another.
