package logtable

import "fmt"

func ExampleCommandFor() {
	fmt.Println(CommandFor("GuliVideo_User"))
	fmt.Println(CommandFor("tvplay_rejects"))
	fmt.Println(CommandFor("gulivideo_user_orc"))
	// Output:
	// gulisql etl users PATH true
	// gulisql etl tvplay PATH true
	// gulisql run course_tables true
}
