"""Taking a team's submission, and trying it before it joins the ladder."""
