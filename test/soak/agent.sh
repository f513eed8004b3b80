# The soak's agent. The issue's text names the kind of work, as in `soak:note`.
[ "$CHECKWEIGH_ROLE" = implement ] || exit 0
n=$CHECKWEIGH_ISSUE
kind=$(grep -o 'soak:[a-z]*' | head -n 1)
[ "$kind" != soak:fail ] || exit 1
[ "$kind" != soak:hang ] || sleep 3600

# Both sides of a conflict in the shared file are kept.
grep -v '^\(<<<<<<<\|=======\|>>>>>>>\)' NOTES > NOTES.new
mv NOTES.new NOTES

if [ -f "lib/$n.sh" ]; then
  printf 'value_%s=%s\n# Revised after %s lines.\n' "$n" "$n" "$(wc -l < "lib/$n.sh")" | cat "lib/$n.sh" - > next
  mv next "lib/$n.sh"
  exit 0
fi
echo "value_$n=$n" > "lib/$n.sh"
echo ". ./lib/$n.sh; [ \"\$value_$n\" = $n ]" > "tests/$n.sh"
case $kind in
  soak:note) echo "Note $n" >> NOTES ;;
  soak:slip) echo "value_$n=wrong" > "lib/$n.sh" ;;
  soak:workflow) mkdir -p .github/actions && echo "name: Action $n" > ".github/actions/$n.yml" ;;
esac
